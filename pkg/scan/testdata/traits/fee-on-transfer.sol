pragma solidity ^0.8.24;

import "../Plain.sol";

// want trait fee-on-transfer // want traits exactly
contract Coin is Plain {
    uint256 rate = 100;

    function setRate(uint256 next) external onlyOwner {
        require(next <= 1250);
        rate = next;
    }

    function _transfer(address from, address to, uint256 value) internal override {
        uint256 fee = value * rate / 10000;
        super._transfer(from, address(this), fee);
        super._transfer(from, to, value - fee);
    }
}
