pragma solidity ^0.8.24;

import "../Plain.sol";

interface Oracle { function reward() external view returns (uint64); }

contract Coin is Plain {
    function claim() external {
        try Oracle(0x1234567890123456789012345678901234567890).reward() returns (uint64 value) {
            _mint(msg.sender, value);
        } catch {
            totalSupply += 5;
            balanceOf[msg.sender] += 5; // want erc20/transfer-event claim
        }
    }
}
