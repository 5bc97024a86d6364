pragma solidity ^0.8.24;

import "../Plain.sol";

// Anybody can buy tokens.
// want traits exactly
contract Coin is Plain {
    function deposit() external payable { _mint(msg.sender, msg.value); }
}
