pragma solidity ^0.8.24;

import "../Plain.sol";

// Tokens are bound for a year.
// want traits exactly
contract Coin is Plain {
    uint256 immutable free = block.timestamp + 365 days;

    function _transfer(address from, address to, uint256 value) internal override {
        require(block.timestamp >= free);
        super._transfer(from, to, value);
    }
}
