pragma solidity ^0.8.20;

contract Token {
    event Transfer(address indexed from, address indexed to, uint256 value);

    address owner = msg.sender;
    bool paused;
    mapping(address => uint256) public balanceOf;

    modifier running() {
        require(!paused || msg.sender == owner, string.concat("paused", "!"));
        _;
    }

    function transfer(address to, uint96 value) external running returns (bool) {
        balanceOf[msg.sender] -= value;
        unchecked { balanceOf[to] += value; }
        emit Transfer(msg.sender, to, value);
        return true;
    }
}
