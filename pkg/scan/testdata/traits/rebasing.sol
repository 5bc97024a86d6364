pragma solidity ^0.8.24;

// Reflection: the fee is taken out of the shares, which raises every balance.
// want trait rebasing fee-on-transfer
contract Mirror {
    uint256 public constant totalSupply = 1e18;
    uint256 allShares = type(uint256).max - type(uint256).max % totalSupply;
    mapping(address => uint256) shares;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed owner, address indexed spender, uint256 value);

    constructor() {
        shares[msg.sender] = allShares;
        emit Transfer(address(0), msg.sender, totalSupply);
    }

    function balanceOf(address account) external view returns (uint256) { return shares[account] / _rate(); }

    function approve(address spender, uint256 value) external returns (bool) {
        allowance[msg.sender][spender] = value;
        emit Approval(msg.sender, spender, value);
        return true;
    }

    function transfer(address to, uint256 value) external returns (bool) {
        _transfer(msg.sender, to, value);
        return true;
    }

    function transferFrom(address from, address to, uint256 value) external returns (bool) {
        allowance[from][msg.sender] -= value;
        _transfer(from, to, value);
        return true;
    }

    function _rate() internal view returns (uint256) { return allShares / totalSupply; }

    function _transfer(address from, address to, uint256 value) internal virtual {
        uint256 rate = _rate();
        uint256 fee = value / 50;
        shares[from] -= value * rate;
        shares[to] += (value - fee) * rate;
        allShares -= fee * rate;
        emit Transfer(from, to, value - fee);
        emit Transfer(from, address(0), fee);
    }
}
