// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "@openzeppelin/contracts-v4/token/ERC721/extensions/ERC721Royalty.sol";

contract Art is ERC721Royalty {
    address private immutable artist = msg.sender;

    constructor() ERC721("Art", "ART") { _setDefaultRoyalty(msg.sender, 250); }

    function mint(uint256 id, uint96 rate) external {
        _mint(msg.sender, id);
        _setTokenRoyalty(id, msg.sender, rate);
    }

    function setDefaultRoyalty(address receiver, uint96 rate) external {
        require(msg.sender == artist);
        _setDefaultRoyalty(receiver, rate);
    }
}
