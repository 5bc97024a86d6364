pragma solidity ^0.8.24;

import "../Plain.sol";

contract Coin is Plain {
    function transfer(address to, uint256 value) public override returns (bool sent) {
        if (balanceOf[msg.sender] >= value) { // want erc20/revert-on-failure transfer
            sent = super.transfer(to, value);
        }
    }
}
