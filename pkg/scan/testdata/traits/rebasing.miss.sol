pragma solidity ^0.8.24;

import "./rebasing.sol";

// Balances are shares, at a rate that never moves.
// want traits exactly
contract Coin is Mirror {
    function _transfer(address from, address to, uint256 value) internal override {
        shares[from] -= value * _rate();
        shares[to] += value * _rate();
        emit Transfer(from, to, value);
    }
}
