pragma solidity ^0.4.24;

library Sums {
    function add(uint a, uint b) internal pure returns (uint c) { c = a + b; assert(c >= a); }
}

contract Standard {
    function baseSupply() constant returns (uint);
    event Moved(address indexed to, uint value);
}

contract Base {
    using Sums for uint;
    uint public totalSupply = 5;
    uint8 public decimals = 18;
    function Base(uint8 d) { decimals = d; }
    function baseSupply() constant returns (uint) { return totalSupply; }
    modifier again() { _; _; }
}

contract Old is Standard, Base(3) {
    struct Pair { uint a; mapping(uint => uint) m; uint8 b; }
    uint public totalSupply = 7;
    uint[] public list;
    uint16[] public small;
    Pair[] public pairs;
    bytes public blob;
    uint calls;

    function power(uint8 d) constant returns (uint, uint, uint, uint) { return (10 ** d, 10 ** uint(d), 1 << d, 2 ** 3 ** 2 + d ** 300); }
    function halve(int8 x) constant returns (int8, uint) { return (x >> 1, uint(-1) - 1 years - 2 finney); }
    function inferred(uint8 n) constant returns (uint) { var i = 250; i += n; var (a, b) = (i, 1000); var (c, ) = power(n); return i + a + b + c; }
    function scopes(uint8 n) constant returns (uint) { late = 2; for (uint i = 0; i < n % 5; i++) { uint kept; kept += i; } uint late; return i + kept + late; }
    function grow(uint8 n) returns (uint) { list.length = n % 6; small.length += 2; small[0] = n; return list.push(n); }
    function cut() { list.length--; small.length = 1; }
    function pair(uint8 n) returns (uint) { pairs.push(Pair(n, 2)); var p = pairs[0]; p.m[1] = n; Pair memory q = p; return q.b + p.m[1]; }
    function bytesOf(bytes b, uint8 n) returns (byte) { blob = b; blob.length = n % 50; return blob[0]; }
    function stray(uint n) { Pair p; p.a = n; }
    function sums(uint a, uint b) returns (uint) { if (a == 3) throw; Moved(this, a); return a.add(b).add(1); }
    function hashed(uint16 n, string s) constant returns (bytes32) { return sha3(n, s, 1, -1, 0x1234, msg.sender); }
    function casts(uint n, bytes4 b) constant returns (bytes4, uint16, bytes32, address, bool) { bytes32 w = 0x12; return (bytes4(n), uint16(b), w, address(b), msg.sender != 0x0); }
    function notify(address a, bytes data) returns (bool) { return a.call.value(0)(bytes4(sha3("f(uint8)")), uint8(1), this, data, 2) && a.call(0x12345678, true) && a.send(0); }
    function twice() again returns (uint) { return ++calls; }
    function counted(uint n) again returns (uint r) { r += ++n; }
    function yul(uint n) constant returns (uint r) { assembly { r := add(sload(calls_slot), add(n, calldatasize)) } }
    function() payable { calls = msg.data.length + now; }
}
