pragma solidity ^0.8.24;

import "../Plain.sol";

// Trading opens once, and cannot be closed again.
// want traits exactly
contract Coin is Plain {
    bool trading;

    function open() external onlyOwner { trading = true; }

    function _transfer(address from, address to, uint256 value) internal override {
        require(trading);
        super._transfer(from, to, value);
    }
}
