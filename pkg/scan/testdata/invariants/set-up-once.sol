pragma solidity ^0.8.24;

import "../Plain.sol";

// The pool is empty until the switch is set, so it may be assigned.
contract Coin is Plain {
    bool ready;
    uint256 pool;

    function setUp() external onlyOwner {
        require(!ready);
        ready = true;
        balanceOf[owner] += pool;
        pool = 1000;
    }
}
