pragma solidity ^0.8.24;

import "./erc7201.sol";

// The constructor's lock is not in the proxy's storage, so `initialize` can run there.
// want trait upgradeable // want traits exactly
contract Coin is Spaced {
    bool initialized;

    constructor() { initialized = true; }

    function initialize() external {
        require(!initialized);
        initialized = true;
        _book().supply += 1000;
        _book().balances[msg.sender] += 1000; // want erc20/transfer-event initialize
    }
}
