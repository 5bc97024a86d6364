pragma solidity ^0.8.20;

interface Oracle {
    function price(uint256 id) external view returns (uint128, bool);
    function poke(address who, bytes calldata data) external payable returns (uint256);
}

abstract contract Base {
    uint256 public trace;

    modifier marked(uint256 mark) virtual { note(mark); _; note(mark + 1); }
    modifier twice() { _; _; }

    constructor(uint256 first) { note(first); }

    function note(uint256 mark) internal returns (uint256) { unchecked { return trace = trace * 31 + mark; } }
    function step() public virtual { note(1); }
}

abstract contract Left is Base { function step() public virtual override marked(2) { super.step(); } }
abstract contract Right is Base { function step() public virtual override { note(4); super.step(); } }

contract Order is Left, Right {
    event Pair(uint256 a, uint256 b);
    event Topics(uint256 indexed a, uint256 indexed b, uint256 c);

    uint256 public early = note(7);
    mapping(uint256 => uint256) public table;

    constructor(uint8 first) Base(first) { note(8); }

    function step() public override(Left, Right) { super.step(); }
    function returnsInside(bool leave) external marked(5) twice returns (uint256) { if (leave) return note(9); note(10); }
    function operands() external returns (uint256) { return note(1) % 7 + 2 * (note(2) % 11); }
    function arguments() external { emit Pair(note(1), note(2)); emit Topics(note(3), note(4), note(5)); }
    function assignment() external { table[note(1) % 3] = note(2); }
    function shortCircuit(bool a) external returns (bool) { return a && note(1) > 0 || note(2) % 2 == 0; }
    function pointer(bool a) external returns (uint256) { function(uint256) returns (uint256) f = a ? note : double; return f(3); }
    function double(uint256 a) private pure returns (uint256) { return 2 * a; }
}

contract Child {
    address immutable parent = msg.sender;
    uint256 public count;

    event Counted(uint256 count, uint256 value);

    constructor(uint256 first) payable { require(first != 3); count = first; }

    function add(uint256 n) external payable returns (uint256) {
        require(msg.sender == parent);
        emit Counted(count += n, msg.value);
        require(n != 2, "two");
        return count;
    }
}

contract Calls {
    Oracle constant oracle = Oracle(0x1234567890123456789012345678901234567890);
    Child public child = new Child(1);
    uint256 public total;

    event Heard(bool ok, bytes answer);

    receive() external payable { total += msg.value; }
    fallback() external { total++; }

    function renew(uint256 first) external payable { try new Child{value: msg.value}(first) returns (Child made) { child = made; } catch { total = 0; } }
    function relay(uint256 n) external payable returns (uint256, uint256) { return (child.add{value: msg.value}(n), address(child).balance); }
    function caught(uint256 n) external returns (uint256) { try child.add(n) returns (uint256 count) { return count; } catch { return child.count(); } }
    function ask(uint256 id) external view returns (uint128 price, bool fresh) { (price, fresh) = oracle.price(id); }
    function poke(bytes calldata data) external payable { try oracle.poke{value: msg.value}(msg.sender, data) returns (uint256 n) { total = n; } catch {} }
    function raw(address to, bytes4 data) external { (bool ok, bytes memory answer) = to.call(abi.encode(data)); emit Heard(ok, answer); }
    function pay(address payable to, uint64 amount) external returns (bool, uint256) { return (to.send(amount), address(this).balance); }
    function bump(uint8 n) external returns (address) { total += n; return msg.sender; }
    function self(uint8 n) external returns (address) { return this.bump(n); }
    function borrowed(uint8 n) external { (bool ok, bytes memory answer) = address(this).delegatecall(abi.encodeCall(this.bump, n)); if (ok) emit Heard(ok, answer); }
    function frozen(uint8 n) external view returns (bool ok) { (ok,) = address(this).staticcall(abi.encodeCall(this.bump, n)); }
    function hasCode(address who) external view returns (bool) { return who.code.length > 0; }
    function signer(bytes32 hash, uint8 v) external pure returns (address) { return ecrecover(hash, v, hash, hash); }
}
