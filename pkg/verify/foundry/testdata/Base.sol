pragma solidity ^0.4.18;

contract Base {
    mapping(address => uint256) public balanceOf;
    event Transfer(address indexed from, address indexed to, uint256 value);
}
