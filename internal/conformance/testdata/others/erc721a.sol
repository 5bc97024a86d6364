// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "erc721a/contracts/ERC721A.sol";

contract Deeds is ERC721A("Deeds", "DEED") {
    function mint(uint256 quantity) external {
        require(quantity <= 5 && _totalMinted() + quantity <= 10_000);
        _mint(msg.sender, quantity);
    }

    function burn(uint256 id) external { _burn(id, true); }
}
