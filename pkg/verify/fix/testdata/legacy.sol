pragma solidity ^0.4.18;

library Math {
    function more(uint a, uint b) internal pure returns (uint c) { c = a + b; assert(c >= a); }
    function less(uint a, uint b) internal pure returns (uint) { assert(b <= a); return a - b; }
}

contract Basic {
    function transfer(address to, uint value) public;
    event Transfer(address from, address indexed to, uint value);
}

contract Legacy is Basic {
    using Math for uint;

    uint public decimals = 18;
    uint public totalSupply = 1000 * 10 ** decimals;
    mapping(address => uint) public balanceOf;
    mapping(address => mapping(address => uint)) public allowance;

    function Legacy() public {
        balanceOf[msg.sender] = totalSupply; // All to the founder.
    }

    function transfer(address to, uint value) public {
        require(balanceOf[msg.sender] >= value);
        require(balanceOf[to] + value > balanceOf[to]);
        balanceOf[msg.sender] -= value;
        balanceOf[to] += value;
        Transfer(msg.sender, to, value);
    }

    function transferFrom(address from, address to, uint value) public returns (bool) {
        if (value > 0 &&
            balanceOf[from] >= value &&
            allowance[from][msg.sender] >= value) {
            allowance[from][msg.sender] -= value;
            balanceOf[from] = balanceOf[from].less(value);
            balanceOf[to] = balanceOf[to].more(value);
            Transfer(from, to, value);
            return true;
        } else return false;
    }

    function approve(address spender, uint value) public returns (bool) {
        if (spender == address(0) || value != 0 && allowance[msg.sender][spender] != 0) revert();
        allowance[msg.sender][spender] = value;
        return true;
    }

    function burn(uint value) public {
        totalSupply = totalSupply.less(value);
        if (value > 0) balanceOf[msg.sender] = Math.less(balanceOf[msg.sender], value);
    }
}
