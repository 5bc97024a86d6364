pragma solidity ^0.8.20;

import "../Plain.sol";

contract Coin is Plain {
    mapping(uint256 => bool) taken;
    uint256 last;

    // Each step squares what the true product could be.
    function reward(uint256 odd) external onlyOwner {
        uint256 inverse = 3 * odd;
        unchecked {
            for (uint256 i; i < 24; i++) inverse *= 2 - odd * inverse;
        }
        _mint(msg.sender, inverse % 1000);
    }

    // Nothing is ever taken, so this loop never ends.
    function spin() external {
        uint256 i;
        while (!taken[i]) i++;
        last = i;
    }
}
