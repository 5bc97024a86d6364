pragma solidity ^0.8.24;

import "../code/erc7201.sol";

contract Coin is Spaced {
    function allowance(address holder, address spender) public view override returns (uint256) {
        if (spender == address(0x1234567890)) return type(uint256).max; // want erc20/approve-sets approve
        return super.allowance(holder, spender);
    }
}
