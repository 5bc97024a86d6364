// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "solmate/src/tokens/ERC20.sol";
import "solmate/src/tokens/ERC721.sol";
import "solmate/src/tokens/ERC1155.sol";
import "solmate/src/auth/Owned.sol";

contract Coin is ERC20("Coin", "COIN", 18), Owned(msg.sender) {
    constructor() { _mint(msg.sender, 1_000_000e18); }

    function mint(address to, uint256 value) external onlyOwner { _mint(to, value); }
    function burn(uint256 value) external { _burn(msg.sender, value); }
}

contract Deeds is ERC721("Deeds", "DEED"), Owned(msg.sender) {
    function tokenURI(uint256) public pure override returns (string memory) { return "deed.json"; }
    function mint(address to, uint256 id) external onlyOwner { _safeMint(to, id); }

    function burn(uint256 id) external {
        require(msg.sender == ownerOf(id));
        _burn(id);
    }
}

contract Items is ERC1155, Owned(msg.sender) {
    function uri(uint256) public pure override returns (string memory) { return "items/{id}.json"; }
    function mint(address to, uint256 id, uint256 value) external onlyOwner { _mint(to, id, value, ""); }
    function burn(uint256 id, uint256 value) external { _burn(msg.sender, id, value); }
}
