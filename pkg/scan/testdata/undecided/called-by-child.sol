pragma solidity ^0.8.20;

import "../Plain.sol";

contract Faucet {
    Coin immutable coin = Coin(msg.sender);

    function drip() external {
        coin.credit(msg.sender);
    }
}

// Only the faucet can reach the fault, and the search makes no calls through it.
// want undecided erc20/transfer-event credit
contract Coin is Plain {
    Faucet public immutable faucet = new Faucet();

    function credit(address to) external {
        require(msg.sender == address(faucet));
        totalSupply += 1;
        balanceOf[to] += 1;
    }
}
