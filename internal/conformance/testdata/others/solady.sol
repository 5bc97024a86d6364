// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "solady/src/tokens/ERC20.sol";
import "solady/src/tokens/ERC721.sol";
import "solady/src/tokens/ERC1155.sol";
import "solady/src/auth/Ownable.sol";

abstract contract Owned is Ownable {
    constructor() { _initializeOwner(msg.sender); }
}

contract Coin is ERC20, Owned {
    constructor() { _mint(msg.sender, 1_000_000e18); }

    function name() public pure override returns (string memory) { return "Coin"; }
    function symbol() public pure override returns (string memory) { return "COIN"; }
    function mint(address to, uint256 value) external onlyOwner { _mint(to, value); }
    function burn(uint256 value) external { _burn(msg.sender, value); }
}

contract Deeds is ERC721, Owned {
    function name() public pure override returns (string memory) { return "Deeds"; }
    function symbol() public pure override returns (string memory) { return "DEED"; }
    function tokenURI(uint256) public pure override returns (string memory) { return "deed.json"; }
    function mint(address to, uint256 id) external onlyOwner { _safeMint(to, id); }
    function burn(uint256 id) external { _burn(msg.sender, id); }
}

contract Items is ERC1155, Owned {
    function uri(uint256) public pure override returns (string memory) { return "items/{id}.json"; }
    function mint(address to, uint256 id, uint256 value) external onlyOwner { _mint(to, id, value, ""); }
    function burn(uint256 id, uint256 value) external { _burn(msg.sender, id, value); }
}
