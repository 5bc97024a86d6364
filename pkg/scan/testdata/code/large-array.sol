pragma solidity ^0.8.24;

import "../Plain.sol";

contract Coin is Plain {
    uint256[2 ** 40] rewards;

    function setReward(uint256 index, uint256 value) external onlyOwner { rewards[index] = value; }

    function claim() external {
        totalSupply += rewards[2 ** 39];
        balanceOf[msg.sender] += rewards[2 ** 39]; // want erc20/transfer-event claim
    }
}
