pragma solidity ^0.8.24;

import "../Plain.sol";

// want trait blocklist // want traits exactly
contract Coin is Plain {
    mapping(address => bool) barred;

    function bar(address account) external onlyOwner { barred[account] = true; }

    function _transfer(address from, address to, uint256 value) internal override {
        require(!barred[from]);
        super._transfer(from, to, value);
    }
}
