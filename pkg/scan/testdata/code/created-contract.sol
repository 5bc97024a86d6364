pragma solidity ^0.8.24;

import "../Plain.sol";

contract Policy {
    function allows(uint256 value) external pure returns (bool) { return value != 0; }
}

// The created contract's code is run: any other answer would make transfer-limit a trait.
// want traits exactly
contract Coin is Plain {
    Policy immutable policy = new Policy();

    function _transfer(address from, address to, uint256 value) internal override {
        require(policy.allows(value)); // want erc20/zero-transfer transfer transferFrom
        super._transfer(from, to, value);
    }
}
