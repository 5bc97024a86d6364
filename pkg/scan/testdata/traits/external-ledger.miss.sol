pragma solidity ^0.8.24;

import "../Plain.sol";

interface Ledger { function record(address from, address to, uint256 value) external; }

// Another contract is told of each transfer, and the token keeps its own balances.
// want traits exactly
contract Coin is Plain {
    function _transfer(address from, address to, uint256 value) internal override {
        super._transfer(from, to, value);
        Ledger(0x1234567890123456789012345678901234567890).record(from, to, value);
    }
}
