// SPDX-License-Identifier: MIT
pragma solidity ^0.7.0;

import "@openzeppelin/contracts-upgradeable-v3/token/ERC20/ERC20Upgradeable.sol";
import "@openzeppelin/contracts-upgradeable-v3/token/ERC721/ERC721Upgradeable.sol";
import "@openzeppelin/contracts-upgradeable-v3/token/ERC1155/ERC1155Upgradeable.sol";
import "@openzeppelin/contracts-upgradeable-v3/access/OwnableUpgradeable.sol";

contract Coin is ERC20Upgradeable, OwnableUpgradeable {
    function initialize() external initializer {
        __ERC20_init("Coin", "COIN");
        __Ownable_init();
        _mint(msg.sender, 1_000_000e18);
    }

    function mint(address to, uint256 value) external onlyOwner { _mint(to, value); }
    function burn(uint256 value) external { _burn(msg.sender, value); }
}

contract Deeds is ERC721Upgradeable, OwnableUpgradeable {
    function initialize() external initializer {
        __ERC721_init("Deeds", "DEED");
        __Ownable_init();
    }

    function mint(address to, uint256 id) external onlyOwner { _safeMint(to, id); }

    function burn(uint256 id) external {
        require(msg.sender == ownerOf(id));
        _burn(id);
    }
}

contract Items is ERC1155Upgradeable, OwnableUpgradeable {
    function initialize() external initializer {
        __ERC1155_init("items/{id}.json");
        __Ownable_init();
    }

    function mint(address to, uint256 id, uint256 value) external onlyOwner { _mint(to, id, value, ""); }
    function mintBatch(address to, uint256[] memory ids, uint256[] memory values) external onlyOwner { _mintBatch(to, ids, values, ""); }
    function burn(uint256 id, uint256 value) external { _burn(msg.sender, id, value); }
}
