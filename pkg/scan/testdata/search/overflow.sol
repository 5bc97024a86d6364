pragma solidity ^0.8.24;

import "../Plain.sol";

contract Coin is Plain {
    function sendTwice(address first, address second, uint256 value) external {
        require(first != second && first != msg.sender && second != msg.sender && balanceOf[first] + balanceOf[second] == 0);
        unchecked {
            uint256 total = 2 * value; // want erc20/unbacked-tokens sendTwice // want erc20/transfer-event sendTwice
            require(balanceOf[msg.sender] >= total);
            balanceOf[msg.sender] -= total;
        }
        balanceOf[first] = value;
        balanceOf[second] = value;
        emit Transfer(msg.sender, first, value);
        emit Transfer(msg.sender, second, value);
    }
}
