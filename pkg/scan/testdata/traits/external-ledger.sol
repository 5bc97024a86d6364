pragma solidity ^0.8.24;

interface Ledger {
    function held(address account) external view returns (uint256);
    function move(address from, address to, uint256 value) external;
}

// want trait external-ledger
// want undecided erc20/allowance-spent transferFrom
// want undecided erc20/balance-check transfer transferFrom
// want undecided erc20/silent-no-op transfer transferFrom
// want undecided erc20/supply-drift constructor transfer transferFrom
// want undecided erc20/transfer-event constructor transfer transferFrom
// want undecided erc20/unbacked-tokens constructor transfer transferFrom
contract Coin {
    Ledger constant ledger = Ledger(0x1234567890123456789012345678901234567890);
    uint256 public constant totalSupply = 1e24;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed owner, address indexed spender, uint256 value);

    function balanceOf(address account) external view returns (uint256) { return ledger.held(account); }

    function approve(address spender, uint256 value) external returns (bool) {
        allowance[msg.sender][spender] = value;
        emit Approval(msg.sender, spender, value);
        return true;
    }

    function transfer(address to, uint256 value) external returns (bool) {
        ledger.move(msg.sender, to, value);
        emit Transfer(msg.sender, to, value);
        return true;
    }

    function transferFrom(address from, address to, uint256 value) external returns (bool) {
        allowance[from][msg.sender] -= value;
        ledger.move(from, to, value);
        emit Transfer(from, to, value);
        return true;
    }
}
