pragma solidity ^0.8.24;

import "../Plain.sol";

// Only a holder can lock their own account.
// want traits exactly
contract Coin is Plain {
    mapping(address => bool) locked;

    function lock(bool on) external { locked[msg.sender] = on; }

    function _transfer(address from, address to, uint256 value) internal override {
        require(!locked[from]);
        super._transfer(from, to, value);
    }
}
