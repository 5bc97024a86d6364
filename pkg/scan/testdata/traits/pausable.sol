pragma solidity ^0.8.24;

import "../Plain.sol";

// want trait pausable // want traits exactly
contract Coin is Plain {
    bool paused;

    function pause(bool on) external onlyOwner { paused = on; }

    function _transfer(address from, address to, uint256 value) internal override {
        require(!paused);
        super._transfer(from, to, value);
    }
}
