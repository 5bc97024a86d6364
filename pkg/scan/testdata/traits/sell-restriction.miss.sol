pragma solidity ^0.8.24;

import "../Plain.sol";

// The recipients that are refused could not send either.
// want traits exactly
contract Coin is Plain {
    function _transfer(address from, address to, uint256 value) internal override {
        require(to != address(0) && to != address(this));
        super._transfer(from, to, value);
    }
}
