pragma solidity ^0.8.24;

import "../Plain.sol";

contract Coin is Plain {
    function _transfer(address from, address to, uint256 value) internal override {
        uint256 debited = balanceOf[from] - value;
        uint256 credited = balanceOf[to] + value;
        balanceOf[from] = debited;
        balanceOf[to] = credited; // want erc20/unbacked-tokens transfer transferFrom // want erc20/transfer-event transfer transferFrom
        emit Transfer(from, to, value);
    }
}
