pragma solidity ^0.8.24;

import "../invariants/counted-ids.sol";

// want trait soulbound // want traits exactly
contract Badges is Deeds {
    function transferFrom(address, address, uint256) public pure override { revert("bound"); }
}
