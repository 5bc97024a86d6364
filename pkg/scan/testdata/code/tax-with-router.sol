pragma solidity ^0.8.24;

import "../Plain.sol";

interface Factory { function createPair(address a, address b) external returns (address); }

interface Router {
    function factory() external view returns (address);
    function WETH() external view returns (address);
    function sell(uint256 value, address[] calldata path, address to) external;
}

// want trait fee-on-transfer
contract Coin is Plain {
    Router constant router = Router(0x1234567890123456789012345678901234567890);
    address pair;
    bool swapping;

    function openTrading() external onlyOwner {
        require(pair == address(0));
        pair = Factory(router.factory()).createPair(address(this), router.WETH());
    }

    function _transfer(address from, address to, uint256 value) internal override {
        require(value > 0); // want erc20/zero-transfer transfer transferFrom
        require(pair != address(0) || from == owner);
        if (to == pair && !swapping && balanceOf[address(this)] > 1e20) _sellFees();
        uint256 fee = (from == pair || to == pair) && from != owner ? value * 5 / 100 : 0;
        if (fee > 0) super._transfer(from, address(this), fee);
        super._transfer(from, to, value - fee);
    }

    function _sellFees() private {
        swapping = true;
        address[] memory path = new address[](2);
        (path[0], path[1]) = (address(this), router.WETH());
        _approve(address(this), address(router), 1e20);
        router.sell(1e20, path, owner);
        swapping = false;
    }
}
