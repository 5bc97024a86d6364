pragma solidity ^0.8.24;

import "../Plain.sol";

// The owner can only revoke.
// want traits exactly
contract Coin is Plain {
    function revoke(address holder, address spender) external onlyOwner { _approve(holder, spender, 0); }
}
