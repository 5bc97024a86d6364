pragma solidity ^0.8.24;

import "../Plain.sol";

contract Coin is Plain {
    bool trading;
    bool renounced;
    uint256 rate;

    function open() external onlyOwner { trading = true; }

    function setRate(uint256 next) external onlyOwner {
        require(trading && !renounced && next <= 10);
        rate = next;
    }

    function renounce() external onlyOwner { renounced = true; }

    function _transfer(address from, address to, uint256 value) internal override {
        require(value <= balanceOf[from]);
        uint256 fee = renounced ? value * rate / 100 : 0;
        super._transfer(from, to, value - fee);
        if (fee > 0) emit Transfer(from, address(0), fee);
        balanceOf[from] -= fee; // want erc20/supply-drift transfer transferFrom
    }
}
