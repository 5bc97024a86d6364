pragma solidity ^0.8.20;

import "../Plain.sol";

contract Coin is Plain {
    function reward(address to) external {
        require(msg.sender == owner || msg.sender == address(this));
        totalSupply += 1;
        balanceOf[to] += 1; // want erc20/transfer-event reward relay
    }

    function relay(bytes calldata data) external onlyOwner {
        require(bytes4(data) == this.reward.selector);
        (bool done,) = address(this).call(abi.encodePacked(data, msg.sender));
        require(done);
    }
}
