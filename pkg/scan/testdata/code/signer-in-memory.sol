pragma solidity ^0.8.20;

import "../Plain.sol";

abstract contract Permitting is Plain {
    bytes32 private constant PERMIT = keccak256("Permit(address owner,address spender,uint256 value,uint256 nonce,uint256 deadline)");
    mapping(address => uint256) public nonces;

    function signer(bytes32 digest, uint8 v, bytes32 r, bytes32 s) internal view virtual returns (uint256);

    function DOMAIN_SEPARATOR() public view returns (bytes32) {
        return keccak256(abi.encode(keccak256("EIP712Domain(uint256 chainId,address verifyingContract)"), block.chainid, this));
    }

    function permit(address holder, address spender, uint256 value, uint256 deadline, uint8 v, bytes32 r, bytes32 s) external {
        require(block.timestamp <= deadline);
        bytes32 message = keccak256(abi.encode(PERMIT, holder, spender, value, nonces[holder]++, deadline));
        require(signer(keccak256(abi.encodePacked(hex"1901", DOMAIN_SEPARATOR(), message)), v, r, s) == uint160(holder));
        allowance[holder][spender] = value; // want erc2612/zero-owner permit
        emit Approval(holder, spender, value);
    }
}

// For a bad signature nothing is returned, and the word that is read is the digest: not an address.
contract Sound is Permitting {
    function signer(bytes32 digest, uint8 v, bytes32 r, bytes32 s) internal view override returns (uint256 word) {
        bytes memory input = abi.encode(digest, v, r, s);
        assembly {
            mstore(0, digest)
            pop(staticcall(gas(), 1, add(input, 0x20), 0x80, 0x20, 0x20))
            word := mload(returndatasize())
        }
    }
}

contract ReadsZero is Permitting {
    function signer(bytes32 digest, uint8 v, bytes32 r, bytes32 s) internal view override returns (uint256 word) {
        bytes memory input = abi.encode(digest, v, r, s);
        assembly {
            mstore(0, 0)
            pop(staticcall(gas(), 1, add(input, 0x20), 0x80, 0x20, 0x20))
            word := mload(returndatasize())
        }
    }
}
