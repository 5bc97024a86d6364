pragma solidity ^0.8.20;

import "./Deed.sol";

// The answer is copied over the selector, and the whole word is then compared.
contract Sound is Packed {
    function notify(address from, address to, uint256 id, bytes memory data) internal override {
        assembly {
            let m := mload(0x40)
            mstore(m, 0x150b7a02)
            mstore(add(m, 0x20), caller())
            mstore(add(m, 0x40), from)
            mstore(add(m, 0x60), id)
            mstore(add(m, 0x80), 0x80)
            mstore(add(m, 0xa0), mload(data))
            mcopy(add(m, 0xc0), add(data, 0x20), mload(data))
            if iszero(call(gas(), to, 0, add(m, 28), add(mload(data), 0xa4), m, 0x20)) { revert(0, 0) }
            if iszero(eq(mload(m), shl(224, 0x150b7a02))) { revert(0, 0) }
        }
    }
}

// An answer of less than a word passes where the bytes that it leaves are zeros. No search likes a
// token so often, but the fault may not be ruled out.
// want undecided erc721/receiver-hook safeTransferFrom
contract TakesShortAnswers is Packed {
    function notify(address from, address to, uint256 id, bytes memory data) internal override {
        bytes memory input = abi.encodeCall(Receiver.onERC721Received, (msg.sender, from, id, data));
        uint256 left = words[id] >> 160 > 1000 ? 0 : 1;
        assembly {
            mstore(0, left)
            if iszero(call(gas(), to, 0, add(input, 0x20), mload(input), 0, 0x20)) { revert(0, 0) }
            if iszero(eq(mload(0), shl(224, 0x150b7a02))) { revert(0, 0) }
        }
    }
}

// The caller may be an operator, whose address is not the one in the word.
contract SwapsTheCaller is Packed {
    function move(address from, address to, uint256 id) internal override {
        words[id] ^= uint256(uint160(msg.sender)) ^ uint160(to); // want erc721/transfer-event transferFrom safeTransferFrom
        balances[from] -= 1;
        balances[to] += 1; // want erc721/transfer-effect transferFrom safeTransferFrom
    }
}
