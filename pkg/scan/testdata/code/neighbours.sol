pragma solidity ^0.8.24;

import "../Plain.sol";

// Of these, only Coin is a token.
contract Coin is Plain {}

contract Proxy {
    address immutable code;

    constructor(address implementation) { code = implementation; }

    fallback(bytes calldata input) external payable returns (bytes memory) {
        (bool ok, bytes memory output) = code.delegatecall(input);
        require(ok);
        return output;
    }
}

contract Vault {
    Coin immutable coin = new Coin();
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;

    function stake(uint256 value) external {
        coin.transferFrom(msg.sender, address(this), value);
        balanceOf[msg.sender] += value;
        totalSupply += value;
    }
}

contract Router {
    function approve(Coin coin, address spender, uint256 value) external { coin.approve(spender, value); }
    function transfer(Coin coin, address to, uint256 value) external { coin.transferFrom(msg.sender, to, value); }
}

contract Sale {
    Coin immutable coin = new Coin();
    mapping(address => uint256) public balanceOf;

    function buy() external payable {
        balanceOf[msg.sender] += msg.value;
        coin.transfer(msg.sender, msg.value * 100);
    }
}
