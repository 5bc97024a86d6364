pragma solidity ^0.8.24;

import "../Plain.sol";

// want trait sell-restriction // want traits exactly
contract Coin is Plain {
    address immutable pair;

    constructor(address market) { pair = market; }

    function _transfer(address from, address to, uint256 value) internal override {
        require(to != pair || from == owner);
        super._transfer(from, to, value);
    }
}
