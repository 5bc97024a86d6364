pragma solidity ^0.8.24;

import "../Plain.sol";

// want trait transfer-limit // want traits exactly
contract Coin is Plain {
    function _transfer(address from, address to, uint256 value) internal override {
        require(value <= 1e22);
        super._transfer(from, to, value);
    }
}
