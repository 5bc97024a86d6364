pragma solidity ^0.8.24;

import "../Plain.sol";

// A set-up that runs once is no initializer where the constructor hands out the tokens.
// want traits exactly
contract Coin is Plain {
    bool ready;
    address keeper;
    uint256 since;

    function initialize(address account) external {
        require(!ready);
        (ready, keeper, since) = (true, account, block.timestamp);
    }
}
