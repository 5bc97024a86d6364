pragma solidity ^0.8.24;

import "../Plain.sol";

contract Coin is Plain {
    function _transfer(address from, address to, uint256 value) internal override {
        require(balanceOf[from] >= value);
        if (from != owner) { // want erc20/unbacked-tokens transfer transferFrom // want erc20/transfer-event transfer transferFrom
            balanceOf[from] -= value;
        }
        balanceOf[to] += value;
        emit Transfer(from, to, value);
    }
}
