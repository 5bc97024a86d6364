pragma solidity ^0.8.28;

contract Packing {
    struct Entry { uint8 kind; int24 level; address who; bytes3 tag; bool open; uint256 wide; uint16[3] three; }

    uint8 public small;
    int16 public signed;
    bytes5 public tag;
    address public who;
    bool public flag;
    uint40[9] public fixedList;
    int24[] public list;
    Entry public one;
    mapping(int8 => mapping(bytes2 => Entry)) public entries;
    uint128 transient passing;
    uint256 immutable born = block.timestamp;

    function set(uint8 a, int16 b, bytes5 c, address d) external { small += a; (signed, tag, who, flag) = (b, c, d, !flag); }
    function put(uint256 i, uint40 v) external { fixedList[i] = v; }
    function push(int24 v) external returns (int24[] memory) { list.push(v); list.push() = -v; return list; }
    function pop() external returns (uint256) { list.pop(); return list.length; }
    function assign(int24[] calldata items) external { list = items; }
    function store(Entry calldata entry, int8 key) external { one = entry; entries[key][0] = one; }
    function load(int8 key) external view returns (Entry memory) { return entries[key][0]; }
    function clear(uint8 what) external { if (what == 0) delete one; else if (what == 1) delete fixedList; else if (what == 2) delete list; else delete signed; }
    function raw() external view returns (bytes32[3] memory words) { assembly { mstore(words, sload(0)) mstore(add(words, 32), sload(1)) mstore(add(words, 64), sload(one.slot)) } }
    function overwrite(bytes32 word) external { assembly { sstore(small.slot, word) } }
    function pass(uint64 v) external returns (uint128, uint256) { passing += v; passing += 1; return (passing, born); }
}

contract Lottery {
    uint256[] prizes = [5, 6, 7];
    mapping(address => uint256[]) won;

    function draw(uint256 seed) external returns (uint256) {
        uint256 random = uint256(keccak256(abi.encode(seed)));
        won[msg.sender].push(prizes[random % 3]);
        return won[msg.sender].length < 3 ? 0 : won[msg.sender][random % 3];
    }
}

contract Texts {
    struct Note { string text; uint256[] marks; }

    string public text;
    bytes public data;
    Note[] notes;
    mapping(string => uint256) public counts;
    uint8[][] grid;

    event Said(string indexed topic, bytes body, uint256[] indexed marks, int8 indexed level);
    event Quiet(address indexed who, Note note) anonymous;

    function write(string calldata a, bytes memory b) external { text = string.concat(a, "-"); data = b; counts[a]++; }
    function append(bytes1 b) external { data.push(b); data[0] ^= b; }
    function shorten() external { data.pop(); }
    function note(string memory a, uint256[] memory marks) external { notes.push(Note(a, marks)); emit Quiet(msg.sender, notes[0]); }
    function drop() external { notes[0] = notes[notes.length - 1]; notes.pop(); }
    function read(uint256 i) external view returns (Note memory) { return notes[i]; }
    function row(uint8[] memory items) external returns (uint8[] memory) { grid.push(items); return grid[grid.length / 2]; }
    function say(bytes calldata body, uint256[] calldata marks, int8 level) external { emit Said(text, body, marks, level); }
    function slice(bytes calldata body, uint8 from) external pure returns (bytes memory) { return body[from:]; }

    function encode(int16 a, bytes3 b, string memory c, uint8[] memory d) external pure returns (bytes memory, bytes memory, bytes32, bytes32) {
        return (abi.encodePacked(a, b, c, d, true), abi.encodeWithSignature("f(int16,string)", a, c), keccak256(abi.encode(d, c)), sha256(bytes(c)));
    }

    function decode(uint256 a, string memory b) external pure returns (uint8, string memory) { return abi.decode(abi.encode(a, b), (uint8, string)); }

    function digits(uint64 n) external pure returns (string memory) {
        bytes memory reversed = new bytes(20);
        for (uint256 i; n > 0; n /= 10) reversed[i++] = bytes1(uint8(48 + n % 10));
        return string(reversed);
    }
}
