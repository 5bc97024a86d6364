pragma solidity ^0.8.24;

import "../Plain.sol";

contract Coin is Plain {
    function transferFrom(address from, address to, uint256 value) external override returns (bool) {
        if (msg.sender != owner) { // want erc20/authorization transferFrom // want erc20/allowance-spent transferFrom
            require(allowance[from][msg.sender] >= value);
            allowance[from][msg.sender] -= value;
        }
        _transfer(from, to, value);
        return true;
    }
}
