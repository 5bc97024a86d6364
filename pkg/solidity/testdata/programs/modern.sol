// SPDX-License-Identifier: MIT
pragma solidity ^0.8.29;

type Price is int64;
using {plus as +, negate as -, cheaper as <, twice} for Price global;

function plus(Price a, Price b) pure returns (Price) { return Price.wrap(Price.unwrap(a) + Price.unwrap(b)); }
function negate(Price a) pure returns (Price) { return Price.wrap(-Price.unwrap(a)); }
function cheaper(Price a, Price b) pure returns (bool) { return Price.unwrap(a) < Price.unwrap(b); }
function twice(Price a) pure returns (Price) { return a + a; }

uint256 constant WIDTH = 7 / 2 * 2 - 4;
error Refused(uint256 by);
event Noted(string indexed topic, int16 amount, bytes data);

interface Peer {
    function ask(uint8 a, string calldata b) external returns (uint256);
    function peek(bytes3[2] memory keys) external view returns (address, uint256);
}

contract Numbers {
    enum Colour { Red, Green, Blue }
    uint256 trace;
    uint8 constant DIGITS = 6;
    uint256 public constant UNIT = 10 ** DIGITS * 1.5 ether / 1 gwei;
    bytes32 public constant ROLE = keccak256("ROLE");
    string public constant TEXT = "a\x41\u00e9\n" "b";

    function step(uint256 n) internal returns (uint256) { trace = (trace * 10 + n) % 1e30; return n; }
    function order() external returns (uint256) { return step(1) + step(2) * step(3) - (step(0) > 0 && step(5) > 0 ? step(6) : step(4)); }
    function aliasing(uint8 x) external pure returns (uint256 a, uint256 b) { a = x; b = a + a++ + (a += 2); (a, b) = (b, a); return (b, a); }
    function narrow(int256 x) external pure returns (int8, uint8, int128, uint64) { return (int8(x), uint8(int8(x)), int128(int8(x)), uint64(uint256(x))); }
    function signed(int16 a, int8 b) external pure returns (int256, int256, int256, bool) { return (a / b, a % b, -a * b, a >= b); }
    function wrapping(int8 a, uint8 b) external pure returns (int8, uint8, int8) { unchecked { return (a ** b, b * b - 200, -a); } }
    function shifts(int16 a, uint8 b, bytes3 c) external pure returns (int16, int16, uint8, bytes3, bytes3, uint256) { return (a << b, a >> b, b << 3, c >> b, c << b, 1 << b); }
    function bits(uint16 a, bytes2 c, int8 d) external pure returns (uint16, bytes4, int8, bytes1) { return (~a ^ 5, ~c | bytes4(0x01020304), ~d & -3, c[a]); }
    function power(uint8 a) external pure returns (uint256, uint256) { return (2 ** a ** 2, a ** 2); }
    function mixed(uint8 a, bool c) external pure returns (uint256) { return (c ? 1 : 300) + a + 1000; }
    function words(bytes20 a, bytes calldata b) external pure returns (address, bytes8, uint32, bytes4) { return (address(a), bytes8(a), uint32(bytes4(a)), bytes4(b)); }
    function colour(uint8 n) external pure returns (Colour, Colour, int24) { return (Colour(n), type(Colour).max, type(int24).min); }
    function price(Price a, Price b) external pure returns (Price, bool) { return (-a + b.twice(), a < b); }
    function ids() external view returns (bytes4, bytes4, bytes32, bytes4, string memory) { return (type(Peer).interfaceId, this.order.selector, Noted.selector, Refused.selector, type(Peer).name); }
    function hashes(string memory s, int16 n) external pure returns (bytes32, bytes20, bytes32, uint256) { return (sha256(bytes(s)), ripemd160(bytes(s)), keccak256(abi.encodePacked(s, n, true, "x")), mulmod(5, 7, uint16(n))); }
    function demand(uint256 a, uint256 b) external returns (bool) { require(a != 3, Refused(a - b + step(7))); return true; }
    function loops(uint8 n) external pure returns (uint256 sum) {
        for (uint256 i; i < n; ++i) { uint256 fresh; fresh += i; if (i == 2) continue; if (i > 6) break; sum += fresh; }
        do { if (++sum % 2 == 0) continue; sum += 3; } while (sum < 9);
    }
    function pointer(bool c, uint256 n) external returns (uint256) { function(uint256) returns (uint256) f; if (n != 2) f = c ? step : half; return f(n % 9); }
    function half(uint256 n) internal pure returns (uint256) { return n / 2; }
}

contract Containers layout at 2 ** 64 + 3 {
    struct Inner { uint8 small; int24 delta; bytes3 tag; string note; uint16[] list; }
    struct Outer { bool on; Inner inner; uint64[WIDTH] triple; address who; }
    struct Ledger { uint128 total; mapping(uint256 => uint256) shares; uint8 mark; }

    int8 public low = -3;
    bytes2 public pair = "ab";
    uint256 transient depth;
    int16 public immutable born = -7;
    Outer public outer;
    Inner[] public inners;
    int40[] public packed;
    bytes5[9] public tags;
    uint256[2][] public grid;
    bytes public blob;
    mapping(string name => mapping(int8 => Inner)) public named;
    mapping(bytes4 => Ledger) public ledgers;

    function setOuter(Outer calldata o) external { outer = o; }
    function getOuter() external view returns (Outer memory) { return outer; }
    function dropOuter() external { delete outer; }
    function add(Inner memory i) external { inners.push(i); inners.push().delta = -1; }
    function build(uint8 a, string calldata s) external { named[s][-1] = Inner({note: s, small: a, tag: "x", delta: -5, list: new uint16[](a % 4)}); }
    function move(uint256 i) external { outer.inner = inners[i]; delete inners[i]; }
    function shrink() external { inners.pop(); }
    function all() external view returns (Inner[] memory, int40[] memory, bytes5[9] memory) { return (inners, packed, tags); }
    function fill(int16[] calldata xs) external { packed = xs; for (uint256 i; i < 7; i++) packed.push(-int40(uint40(i))); }
    function bump(uint256 i, int40 by) external returns (int40) { packed[i] += by; packed[7]--; packed.pop(); return packed[i]++; }
    function tag(uint256 i, bytes5 t) external { tags[i] = t; tags[8] = tags[i] >> 8; }
    function short() external { tags = [bytes5("a"), "bc"]; grid.push([1, 2]); grid[0][1] *= 2; }
    function swap(uint256 i) external { (grid[0], grid[i]) = (grid[i], grid[0]); (low, pair) = (low / 2, ~pair); }
    function edit(bytes calldata b, uint256 i) external returns (bytes1) { blob = b; blob.push(0x21); blob[i] = "z"; blob.push(); blob.pop(); return blob[0]; }
    function share(bytes4 k, uint8 n) external returns (uint256) { Ledger storage l = ledgers[k]; l.shares[1] += n; l.mark = n; delete ledgers[k]; return l.shares[1] + depth++; }
    function blank() external pure returns (Outer memory o, string[2] memory s, Inner[] memory list) { list = new Inner[](2); list[1].note = "n"; o.inner = list[1]; list[1].small = 4; }
    function copies(uint256[] calldata xs, bytes calldata b) external pure returns (uint256[] memory, uint256[] memory ys, bytes memory, bytes memory c) { ys = xs; ys[0] = 9; c = b; c[0] = "!"; return (xs, ys, b, c); }
    function slices(bytes calldata b, uint8 i) external pure returns (bytes memory, string memory) { return (bytes.concat(b[i:], "-", b[:1], bytes2(0x0102), msg.data[:4]), string.concat("a", string(b[1:i]))); }
    function recode(Inner calldata i, uint8 n) external pure returns (uint8, Inner memory) { return abi.decode(abi.encode(n, i), (uint8, Inner)); }
    function note(string calldata s, int8 n) external { emit Noted({amount: n, topic: s, data: blob}); }
}

abstract contract Root {
    uint256 public trace = 1;
    constructor(uint256 n) { mark(n); }
    function mark(uint256 n) internal returns (uint256) { trace = (trace * 10 + n % 10) % 1e40; return n; }
    function run() public virtual { mark(1); }
    modifier around(uint256 n) virtual { mark(n); _; mark(n); }
    modifier unless(bool skip) { if (skip) return; _; }
    function wrapped(bool skip) external around(2) unless(skip) around(mark(3)) returns (uint256 r, string memory s) { return (mark(4), "s"); }
}

abstract contract Left is Root {
    uint256 public seen = mark(5);
    constructor(uint256 n) Root(mark(n + 1)) { mark(n); }
    function run() public virtual override { mark(2); super.run(); }
}

abstract contract Right is Root {
    constructor(uint256 n) around(n) {}
    function run() public virtual override { mark(3); super.run(); Root.run(); }
}

contract Diamond is Left, Right(7) {
    constructor(uint8 n) Left(mark(n)) { mark(9); }
    function run() public override(Left, Right) { super.run(); }
    modifier around(uint256 n) override { _; mark(n + 1); }
}

contract Calls {
    function(uint256) external returns (uint256) kept;
    uint256 count;

    function risky(uint256 n) external returns (uint256) { count++; require(n != 1); return n / 2; }
    function attempt(uint256 n) external returns (uint256) { try this.risky(n) returns (uint256 r) { return r; } catch { return 99; } }
    function keep() external returns (address, bytes4) { kept = this.risky; return (kept.address, kept.selector); }
    function useKept(uint256 n) external returns (uint256) { return kept{gas: 1e6}(n); }
    function ask(Peer p) external returns (uint256 n, address a) { (a, ) = p.peek([bytes3("a"), "b"]); n = p.ask({b: "q", a: 2}); }
    function raw(address a) external returns (bool ok, bytes memory data, bool) { (ok, data) = a.call(abi.encodeCall(Peer.ask, (1, "x"))); return (ok, data, a.code.length > 0); }
}

contract Assembly {
    uint64 first;
    uint128 second = 5;
    uint256 constant MASK = (1 << 16) - 1;
    struct Cell { uint256 n; }

    function cell(uint256 at) internal pure returns (Cell storage c) { assembly { c.slot := add(at, 100) } }
    function poke(uint8 at) external returns (uint256) { return ++cell(at).n; }
    function peek() external view returns (uint256 r) { assembly { r := and(shr(mul(8, second.offset), sload(second.slot)), MASK) } }
    function dirty(uint256 x) external pure returns (uint8 a, bool b, int8 c, bytes2 d) { assembly { a := x b := x c := x d := x } }
    function tail(bytes calldata b) external pure returns (bytes calldata r) { r = b; assembly { if b.length { r.offset := add(b.offset, 1) r.length := sub(b.length, 1) } } }
    function flow(uint8 n) external pure returns (uint256 r) {
        assembly {
            function split(v) -> q, m { q := div(v, 3) if iszero(q) { leave } m := mod(v, 3) }
            for { let i := 0 } lt(i, n) { i := add(i, 1) } {
                let q, m := split(i)
                switch m case 0 { continue } case 1 { r := add(r, q) } default { if gt(q, 4) { break } r := xor(r, "a") }
            }
        }
    }
}
