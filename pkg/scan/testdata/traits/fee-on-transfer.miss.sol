pragma solidity ^0.8.24;

import "../Plain.sol";

// Nothing can raise the rate above 0.
// want traits exactly
contract Coin is Plain {
    uint256 rate;

    function lowerRate(uint256 next) external onlyOwner {
        require(next <= rate);
        rate = next;
    }

    function _transfer(address from, address to, uint256 value) internal override {
        uint256 fee = value * rate / 10000;
        super._transfer(from, address(this), fee);
        super._transfer(from, to, value - fee);
    }
}
