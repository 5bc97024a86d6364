pragma solidity ^0.8.24;

import "../Plain.sol";

interface Listener { function notify() external; }

// A lock keeps the listener out.
// want traits exactly
contract Coin is Plain {
    bool busy;

    function redeem(uint256 value) external {
        require(!busy);
        busy = true;
        uint256 left = balanceOf[msg.sender] - value;
        Listener(msg.sender).notify();
        balanceOf[msg.sender] = left;
        totalSupply -= value;
        emit Transfer(msg.sender, address(0), value);
        busy = false;
    }

    function _transfer(address from, address to, uint256 value) internal override {
        require(!busy);
        super._transfer(from, to, value);
    }
}
