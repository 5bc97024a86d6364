pragma solidity ^0.8.24;

import "../Plain.sol";

// The owner too needs an allowance.
// want traits exactly
contract Coin is Plain {
    function burnFrom(address from, uint256 value) external onlyOwner {
        allowance[from][msg.sender] -= value;
        _burn(from, value);
    }
}
