pragma solidity ^0.4.18;

contract Legacy {
    struct Holder { uint128 amount; uint64 since; bool known; }

    address public owner;
    uint8 public decimals = 18;
    uint[] public list;
    mapping(address => Holder) public holders;

    event Moved(address indexed to, uint value);
    event Noted(bytes a, bytes b, uint c);

    modifier sized(uint words) { if (msg.data.length < words * 32 + 4) throw; _; }
    modifier quietly { if (msg.sender == owner) _; }

    function Legacy() { owner = msg.sender; }
    function () payable { Moved(this, msg.value); }

    function wraps(uint8 a, uint b, int8 c) sized(3) returns (uint8, uint, uint, int8, uint) { return (a * a + 200, b - 3, b * b, c * c - 100, -b); }
    function divides(int a, int b, uint c) returns (int, int, uint) { return (a / b, a % b, 7 / c); }
    function narrowPower() constant returns (uint, uint) { return (10 ** decimals, 1000 * 10 ** uint(decimals)); }
    function powers(uint8 a) returns (uint, uint) { return (a ** 2 ** 3, 2 ** a); }
    function shifts(int a, uint8 by) returns (int, int, uint) { return (a >> by, a << by, 1 << by); }
    function converts(uint a, bytes4 b, int8 c) returns (bytes2, uint16, address, uint, bytes32) { return (bytes2(a), uint16(b), address(a), uint(c), bytes32(a)); }
    function inferred(uint n) returns (uint) { var i = 250; i += uint8(n); return i; }
    function hoisted(bool a) returns (uint) { if (a) { uint x = 5; } return x; }
    function hashes(uint8 a, string b, address c) returns (bytes32, bytes32) { return (sha3(a, b, c, 1, -1, "x"), sha256(a, b)); }
    function resize(uint8 n) { list.length = n % 5; }
    function add(uint v) returns (uint) { return list.push(v); }
    function drop() { if (list.length > 0) list.length--; }
    function hold(uint128 amount) { var holder = holders[msg.sender]; holder.amount += amount; holder.since = uint64(now + 1 years); holder.known = true; }
    function guarded() quietly returns (bool) { Moved(owner, 1 finney + 1 szabo); return true; }
    function stray(uint128 amount) { Holder holder; holder.known = amount % 2 == 0; }
    function pay(address to, uint amount) returns (bool) { return to.send(amount); }
    function end(uint v) returns (uint, string) { list.push(v); selfdestruct(owner); }
    function tell(address to, uint a) returns (bool) { return to.call(bytes4(sha3("told(uint256,address)")), a, this); }
    function forward(address to, bytes data) returns (bool) { return to.call(data) && to.call(bytes4(7), data, data) && to.call("abc"); }

    function fromCalldata(address to, bytes data) external returns (bool) {
        Noted(data, msg.data, 1);
        Legacy(to).fromCalldata(0, data);
        return to.call(data) && to.call(bytes4(7), data, 1);
    }
}
