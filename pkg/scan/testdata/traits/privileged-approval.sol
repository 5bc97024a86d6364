pragma solidity ^0.8.24;

import "../Plain.sol";

// want trait privileged-approval // want traits exactly
contract Coin is Plain {
    function grant(address holder, address spender, uint256 value) external onlyOwner { _approve(holder, spender, value); }
}
