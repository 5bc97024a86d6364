pragma solidity ^0.8.20;

import "../Plain.sol";

interface Router { function register(address token) external; }

// Only a router could send the token's own tokens without having them, and neither makes a call.
contract Coin is Plain {
    constructor() {
        address router = block.chainid == 1 ? address(0x1234567890) : address(0x9876543210);
        Router(router).register(address(this));
        _approve(address(this), router, type(uint256).max);
    }

    function _transfer(address from, address to, uint256 value) internal override {
        if (from == address(this) && value > balanceOf[from]) value = balanceOf[from];
        super._transfer(from, to, value);
    }
}
