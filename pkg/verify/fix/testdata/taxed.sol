pragma solidity ^0.8.20;

contract Base {
	uint256 public totalSupply = 1000;
	mapping(address => uint256) held;
	mapping(address => mapping(address => uint256)) public allowance;

	event Transfer(address indexed from, address indexed to, uint256 value);
	event Approval(address indexed owner, address indexed spender, uint256 value);

	function balanceOf(address owner) public view returns (uint256) { return held[owner]; }

	function transfer(address to, uint256 value) public virtual returns (bool) {
		move(msg.sender, to, value);
		return true;
	}

	function transferFrom(address from, address to, uint256 value) external returns (bool) {
		if (allowance[from][msg.sender] >= value) allowance[from][msg.sender] -= value;
		move(from, to, value);
		return true;
	}

	function approve(address spender, uint256 value) external returns (bool) {
		allowance[msg.sender][spender] = value;
		emit Approval(spender, msg.sender, value);
	}

	function move(address from, address to, uint256 value) private {
		uint256 fee = value / 10;
		held[from] -= value;
		held[address(this)] += fee;
		held[to] += value - fee;
		emit Transfer(from, to, value - fee);
	}
}

contract Taxed is Base {
	constructor() {
		held[msg.sender] = totalSupply;
		emit Transfer(address(this), msg.sender, totalSupply);
	}

	function transfer(address to, uint256 value) public override returns (bool) {
		if (value == 0) revert("nothing to send");
		super.transfer(to, value);
	}
}
