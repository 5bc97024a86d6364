// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "@openzeppelin/contracts/token/ERC6909/draft-ERC6909.sol";

contract Items is ERC6909 {
    function mint(address to, uint256 id, uint256 amount) external { _mint(to, id, amount); }
    function burn(uint256 id, uint256 amount) external { _burn(msg.sender, id, amount); }
}
