// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import "@openzeppelin/contracts/token/ERC721/ERC721.sol";
import "@openzeppelin/contracts/token/ERC1155/ERC1155.sol";
import "@openzeppelin/contracts/access/Ownable.sol";

contract Coin is ERC20("Coin", "COIN"), Ownable(msg.sender) {
    constructor() { _mint(msg.sender, 1_000_000e18); }

    function mint(address to, uint256 value) external onlyOwner { _mint(to, value); }
    function burn(uint256 value) external { _burn(msg.sender, value); }
}

contract Deeds is ERC721("Deeds", "DEED"), Ownable(msg.sender) {
    function mint(address to, uint256 id) external onlyOwner { _safeMint(to, id); }

    function burn(uint256 id) external {
        require(msg.sender == ownerOf(id));
        _burn(id);
    }
}

contract Items is ERC1155("items/{id}.json"), Ownable(msg.sender) {
    function mint(address to, uint256 id, uint256 value) external onlyOwner { _mint(to, id, value, ""); }
    function mintBatch(address to, uint256[] memory ids, uint256[] memory values) external onlyOwner { _mintBatch(to, ids, values, ""); }
    function burn(uint256 id, uint256 value) external { _burn(msg.sender, id, value); }
}
