pragma solidity ^0.8.24;

import "../Plain.sol";

// The bonus is gone when the call that set it ends.
// want traits exactly
contract Coin is Plain {
    function prime(uint256 bonus) external {
        assembly { tstore(0, bonus) }
    }

    function claimLater() external { balanceOf[msg.sender] += _bonus(); }

    function claimNow() external {
        assembly { tstore(0, 7) }
        totalSupply += _bonus();
        balanceOf[msg.sender] += _bonus(); // want erc20/transfer-event claimNow
    }

    function _bonus() private view returns (uint256 bonus) {
        assembly { bonus := tload(0) }
    }
}
