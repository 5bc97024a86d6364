pragma solidity ^0.8.24;

import "../Plain.sol";

contract Coin is Plain {
    string public name = "First";
    string public symbol = "ONE";

    function rename(string calldata next, string calldata short) external onlyOwner {
        name = next;
        symbol = short;
        name = string.concat(name, " ", symbol);
        symbol = name;
        name = "A name that is too long to share a slot with its length";
        name = next;
    }

    function reset() external { (name, symbol) = (symbol, name); }

    function claim() external {
        require(bytes(name).length == 3);
        totalSupply += 1;
        balanceOf[msg.sender] += 1; // want erc20/transfer-event claim
    }
}
