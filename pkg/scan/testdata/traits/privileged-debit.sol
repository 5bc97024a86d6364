pragma solidity ^0.8.24;

import "../Plain.sol";

// want trait privileged-debit // want traits exactly
contract Coin is Plain {
    function seize(address from, uint256 value) external onlyOwner { _burn(from, value); }
}
