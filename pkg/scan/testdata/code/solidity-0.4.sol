pragma solidity ^0.4.11;

contract Coin {
    uint public totalSupply = 1000000;
    mapping(address => uint) public balanceOf;
    mapping(address => mapping(address => uint)) public allowance;

    event Transfer(address indexed from, address indexed to, uint value);
    event Approval(address indexed owner, address indexed spender, uint value);

    function Coin() {
        balanceOf[msg.sender] = totalSupply; // want erc20/transfer-event constructor
    }

    function transfer(address to, uint value) returns (bool) {
        if (balanceOf[msg.sender] < value) return false; // want erc20/revert-on-failure transfer
        move(msg.sender, to, value);
        return true;
    }

    function transferFrom(address from, address to, uint value) returns (bool) {
        if (balanceOf[from] < value || allowance[from][msg.sender] < value) throw;
        allowance[from][msg.sender] -= value;
        move(from, to, value);
        return true;
    }

    function approve(address spender, uint value) returns (bool) { // want erc20/return-value approve
        allowance[msg.sender][spender] = value;
        Approval(msg.sender, spender, value);
    }

    function move(address from, address to, uint value) private {
        balanceOf[from] -= value;
        balanceOf[to] += value;
        Transfer(from, to, value);
    }
}
