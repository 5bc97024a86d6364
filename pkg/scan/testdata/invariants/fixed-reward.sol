pragma solidity ^0.8.24;

import "../Plain.sol";

// The reward only halves, so the conversion never cuts it.
contract Coin is Plain {
    uint256 reward = 50e18;

    function halve() external { reward /= 2; }

    function mine() external {
        totalSupply += reward;
        balanceOf[msg.sender] += uint96(reward);
        emit Transfer(address(0), msg.sender, reward);
    }
}
