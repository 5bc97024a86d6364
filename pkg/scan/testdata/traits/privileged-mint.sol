pragma solidity ^0.8.24;

import "../Plain.sol";

// want trait privileged-mint // want traits exactly
contract Coin is Plain {
    mapping(address => bool) minters;

    function appoint(address minter) external onlyOwner { minters[minter] = true; }

    function mint(address to, uint256 value) external {
        require(minters[msg.sender]);
        _mint(to, value);
    }
}
