pragma solidity ^0.8.24;

import "../Plain.sol";

// want trait soulbound // want traits exactly
contract Coin is Plain {
    function _transfer(address, address, uint256) internal pure override { revert("bound"); }
}
