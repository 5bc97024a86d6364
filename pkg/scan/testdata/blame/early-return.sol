pragma solidity ^0.8.24;

import "../Plain.sol";

contract Coin is Plain {
    function _transfer(address from, address to, uint256 value) internal override {
        require(balanceOf[from] >= value);
        if (to == address(this)) return; // want erc20/silent-no-op transfer transferFrom // want erc20/transfer-event transfer transferFrom
        super._transfer(from, to, value);
    }
}
