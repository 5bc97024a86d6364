pragma solidity ^0.8.24;

import "../Plain.sol";

interface Listener { function notify() external; }

// The balance is written back after the call, so what the listener sent meanwhile is kept too.
// want trait reentrant // want traits exactly
contract Coin is Plain {
    function redeem(uint256 value) external {
        uint256 left = balanceOf[msg.sender] - value;
        Listener(msg.sender).notify();
        balanceOf[msg.sender] = left;
        totalSupply -= value;
        emit Transfer(msg.sender, address(0), value);
    }
}
