pragma solidity ^0.8.24;

import "../traits/rebasing.sol";

contract Coin is Mirror {
    function _transfer(address from, address to, uint256 value) internal override {
        uint256 fee = value / 20;
        uint256 rate = _rate();
        shares[from] -= value * rate;
        shares[to] += (value - 2 * fee) * rate;
        shares[address(this)] += fee * rate; // want erc20/transfer-event transfer transferFrom
        allShares -= fee * rate;
        emit Transfer(from, to, value - 2 * fee);
    }
}
