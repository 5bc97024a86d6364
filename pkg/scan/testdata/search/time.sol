pragma solidity ^0.8.24;

import "../Plain.sol";

contract Coin is Plain {
    uint256 immutable vested = block.timestamp + 180 days;

    function claim() external {
        require(block.timestamp > vested);
        totalSupply += 500;
        balanceOf[msg.sender] += 500; // want erc20/transfer-event claim
    }
}
