pragma solidity ^0.8.24;

import "../Plain.sol";

contract Coin is Plain {
    function transfer(address to, uint256 value) public override returns (bool) { return _send(to, value); }

    function _send(address to, uint256 value) private returns (bool) {
        if (value > 0 && balanceOf[msg.sender] >= value) { // want erc20/zero-transfer transfer
            _transfer(msg.sender, to, value);
            return true;
        }
        return false; // want erc20/revert-on-failure transfer
    }
}
