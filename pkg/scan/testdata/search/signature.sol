pragma solidity ^0.8.24;

import "../Plain.sol";

contract Coin is Plain {
    function claim(uint256 value, uint8 v, bytes32 r, bytes32 s) external {
        require(ecrecover(keccak256(abi.encode(msg.sender, value)), v, r, s) == owner);
        totalSupply += value;
        balanceOf[msg.sender] += value; // want erc20/transfer-event claim
    }
}
