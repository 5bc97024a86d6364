pragma solidity ^0.8.24;

import "../Plain.sol";

// The limit is the whole supply.
// want traits exactly
contract Coin is Plain {
    function _transfer(address from, address to, uint256 value) internal override {
        require(value <= 1e24);
        super._transfer(from, to, value);
    }
}
