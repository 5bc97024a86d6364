pragma solidity ^0.8.24;

import "../Plain.sol";

// Nothing sets the switch.
// want trait soulbound
contract Coin is Plain {
    bool trading;

    function _transfer(address from, address to, uint256 value) internal override {
        require(trading);
        super._transfer(from, to, value);
    }
}
