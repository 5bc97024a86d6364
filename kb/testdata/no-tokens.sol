// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Each has some functions of a standard, and none is a token.

contract RoyaltyRegistry {
    function royaltyInfo(uint256, uint256) external view returns (address, uint256) { return (address(this), 1 ether); }
}

contract PermitRouter {
    mapping(address => uint256) public nonces;
    bytes32 public DOMAIN_SEPARATOR;

    function permit(address, address, uint256, uint256, uint8, bytes32, bytes32) external {}
}

contract VaultWithoutShares {
    address public asset;
    uint256 public totalAssets;
    mapping(address => uint256) public balanceOf;

    function maxDeposit(address) external pure returns (uint256) { return 1e24; }
    function previewDeposit(uint256 assets) external pure returns (uint256) { return assets; }
    function deposit(uint256 assets, address receiver) external returns (uint256) { return balanceOf[receiver] += assets; }
    function withdraw(uint256 assets, address, address) external returns (uint256) { return balanceOf[msg.sender] -= assets; }
}

contract RentalMarket {
    mapping(uint256 => address) public userOf;
    mapping(uint256 => uint256) public userExpires;

    function setUser(uint256 id, address user, uint64) external { userOf[id] = user; }
}
