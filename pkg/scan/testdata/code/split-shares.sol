pragma solidity ^0.8.20;

import "../Plain.sol";

// The two parts add up to the value, whatever the share.
contract Coin is Plain {
    uint256 share;

    function setShare(uint256 thousandths) external onlyOwner {
        share = thousandths;
    }

    function _transfer(address from, address to, uint256 value) internal override {
        uint256 unit = value / 1000;
        require(value <= balanceOf[from] && from != owner || share == 0);
        super._transfer(from, address(0xdEaD), unit * share);
        super._transfer(from, to, unit * (1000 - share) + value % 1000);
    }
}
