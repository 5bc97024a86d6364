pragma solidity ^0.8.28;

contract Assembly {
    function unsigned(uint256 a, uint256 b, uint256 c) external returns (uint256[13] memory r) {
        assembly {
            function put(at, v) -> next { mstore(at, v) next := add(at, 32) }
            let p := put(put(put(r, add(a, b)), sub(a, b)), mul(a, b))
            p := put(put(put(p, div(a, b)), mod(a, b)), exp(a, b))
            p := put(put(p, addmod(a, b, c)), mulmod(a, b, c))
            p := put(put(put(p, lt(a, b)), gt(a, b)), eq(a, b))
            p := put(put(p, iszero(a)), not(a))
        }
    }

    function signed(int256 a, int256 b) external returns (int256 q, int256 m, bool less, bool more) {
        assembly { q := sdiv(a, b) m := smod(a, b) less := slt(a, b) more := sgt(a, b) }
    }

    function bits(bytes32 a, bytes32 b, uint256 n) external returns (bytes32 mixed, bytes32 left, bytes32 right, bytes32 kept, bytes32 one, bytes32 extended) {
        assembly { mixed := xor(and(a, b), or(a, n)) left := shl(n, a) right := shr(n, a) kept := sar(n, a) one := byte(n, a) extended := signextend(n, a) }
    }

    function dirty(bytes32 word) external returns (uint8 a, int8 b, address c, bool d, bytes2 e, uint256 sum) {
        assembly { a := word b := word c := word d := word e := word }
        sum = uint256(a) + uint160(c);
    }

    function memoryOverlaps(bytes32 a, bytes32 b, uint8 at) external returns (bytes32 word, bytes32 hash) {
        assembly {
            let p := mload(0x40)
            mstore(p, a)
            mstore(add(p, and(at, 31)), b)
            mstore8(add(p, 3), at)
            mcopy(add(p, 1), p, 40)
            word := mload(add(p, 2))
            hash := keccak256(add(p, 1), 37)
        }
    }

    function control(uint8 n) external returns (uint256 r) {
        assembly {
            function halves(x) -> low, high { low := and(x, 15) if iszero(low) { leave } high := shr(4, x) }
            let low, high := halves(n)
            for { let i := 0 } lt(i, low) { i := add(i, 1) } {
                switch i
                case 1 { continue }
                case 9 { break }
                default { r := add(r, add(i, high)) }
            }
        }
    }

    function slots(address who, uint96 amount) external returns (uint256 word, uint256 passing) {
        assembly {
            mstore(0x0c, 0x12345678)
            mstore(0, who)
            let slot := keccak256(0x0c, 0x20)
            word := add(sload(slot), shl(160, amount))
            sstore(slot, or(word, caller()))
            tstore(who, add(tload(who), 1))
            passing := tload(who)
        }
    }

    function logs(bytes32 a) external {
        assembly { mstore(0, a) log0(0, 5) log1(1, 31, a) log2(0, 0, 1, a) log3(0, 32, 1, 2, caller()) log4(0, 32, a, 2, 3, 4) }
    }

    function input(uint256, bytes calldata data) external returns (bytes32 first, bytes32 copied, uint256 size, bytes32 inner) {
        assembly {
            first := calldataload(2)
            calldatacopy(0, 30, 32)
            copied := mload(0)
            size := calldatasize()
            if gt(data.length, 31) { inner := calldataload(data.offset) }
        }
    }

    function exits(uint256 a) external returns (uint256) {
        assembly {
            if eq(a, 1) { revert(0, 0) }
            if eq(a, 2) { invalid() }
            mstore(0, not(a))
            return(0, 32)
        }
    }

    function environment() external payable returns (bytes memory) {
        return abi.encode(address(this), msg.sender, tx.origin, msg.value, msg.sig, block.chainid, block.number, block.timestamp, block.coinbase, address(this).balance);
    }
}
