pragma solidity ^0.4.18;

import "lib/Base.sol";

contract Old is Base {
    function Old(uint256 supply) public { balanceOf[msg.sender] = supply; }

    function transfer(address to, uint256 value) public returns (bool) {
        assert(value > 0);
        balanceOf[msg.sender] -= value;
        balanceOf[to] += value;
        Transfer(msg.sender, to, value);
        return true;
    }
}
