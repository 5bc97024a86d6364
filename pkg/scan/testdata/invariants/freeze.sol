pragma solidity ^0.8.24;

import "../Plain.sol";

// An unchecked credit is safe because the balances and the frozen tokens add up to the supply.
contract Coin is Plain {
    mapping(address => uint256) frozen;

    function freeze(uint256 value) external {
        balanceOf[msg.sender] -= value; // want erc20/supply-drift freeze
        frozen[msg.sender] += value;
        emit Transfer(msg.sender, address(0), value);
    }

    function unfreeze(uint256 value) external {
        frozen[msg.sender] -= value;
        unchecked { balanceOf[msg.sender] += value; }
        emit Transfer(address(0), msg.sender, value);
    }
}
