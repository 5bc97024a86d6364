pragma solidity ^0.8.24;

import "../Plain.sol";

contract Coin is Plain {
    function transferFrom(address from, address to, uint256 value) external override returns (bool) {
        require(allowance[from][to] >= value); // want erc20/authorization transferFrom
        allowance[from][to] -= value; // want erc20/allowance-spent transferFrom
        _transfer(from, to, value);
        return true;
    }
}
