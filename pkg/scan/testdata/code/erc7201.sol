pragma solidity ^0.8.24;

// want traits exactly
contract Spaced {
    /// @custom:storage-location erc7201:example.coin
    struct Book {
        mapping(address => uint256) balances;
        mapping(address => mapping(address => uint256)) allowances;
        uint256 supply;
    }

    bytes32 constant PLACE = keccak256(abi.encode(uint256(keccak256("example.coin")) - 1)) & ~bytes32(uint256(0xff));

    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed owner, address indexed spender, uint256 value);

    function totalSupply() external view returns (uint256) { return _book().supply; }
    function balanceOf(address account) external view returns (uint256) { return _book().balances[account]; }
    function allowance(address holder, address spender) public view virtual returns (uint256) { return _book().allowances[holder][spender]; }

    function deposit() external payable { _mint(msg.sender, msg.value); }

    function approve(address spender, uint256 value) external returns (bool) {
        _book().allowances[msg.sender][spender] = value;
        emit Approval(msg.sender, spender, value);
        return true;
    }

    function transfer(address to, uint256 value) external returns (bool) { return _move(msg.sender, to, value); }

    function transferFrom(address from, address to, uint256 value) external returns (bool) {
        _book().allowances[from][msg.sender] -= value;
        return _move(from, to, value);
    }

    function _move(address from, address to, uint256 value) private returns (bool) {
        _book().balances[from] -= value;
        unchecked { _book().balances[to] += value; }
        emit Transfer(from, to, value);
        return true;
    }

    function _mint(address to, uint256 value) internal {
        _book().supply += value;
        _book().balances[to] += value;
        emit Transfer(address(0), to, value);
    }

    function _book() internal pure returns (Book storage book) {
        bytes32 place = PLACE;
        assembly { book.slot := place }
    }
}
