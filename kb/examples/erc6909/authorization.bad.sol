// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract Token {
    mapping(address => mapping(uint256 => uint256)) public balanceOf;
    mapping(address => mapping(address => mapping(uint256 => uint256))) public allowance;
    mapping(address => mapping(address => bool)) public isOperator;

    event Transfer(address caller, address indexed from, address indexed to, uint256 indexed id, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 indexed id, uint256 amount);
    event OperatorSet(address indexed owner, address indexed spender, bool approved);

    function supportsInterface(bytes4 id) external pure returns (bool) {
        return id == 0x0f632fb3 || id == 0x01ffc9a7;
    }

    function approve(address spender, uint256 id, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender][id] = amount;
        emit Approval(msg.sender, spender, id, amount);
        return true;
    }

    function setOperator(address spender, bool approved) external returns (bool) {
        isOperator[msg.sender][spender] = approved;
        emit OperatorSet(msg.sender, spender, approved);
        return true;
    }

    function transfer(address to, uint256 id, uint256 amount) external returns (bool) {
        _move(msg.sender, to, id, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 id, uint256 amount) external returns (bool) {
        if (msg.sender != from && !isOperator[from][msg.sender] && to != from) {
            uint256 allowed = allowance[from][msg.sender][id];
            if (allowed != type(uint256).max) allowance[from][msg.sender][id] = allowed - amount;
        }
        _move(from, to, id, amount);
        return true;
    }

    function mint(uint256 id, uint256 amount) external {
        balanceOf[msg.sender][id] += amount;
        emit Transfer(msg.sender, address(0), msg.sender, id, amount);
    }

    function _move(address from, address to, uint256 id, uint256 amount) private {
        balanceOf[from][id] -= amount;
        balanceOf[to][id] += amount; // want erc6909/authorization transferFrom
        emit Transfer(msg.sender, from, to, id, amount);
    }
}
