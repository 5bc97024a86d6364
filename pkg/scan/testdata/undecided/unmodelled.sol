pragma solidity ^0.8.24;

import "../Plain.sol";

// want undecided erc20/transfer-event spawn // want undecided erc20/unbacked-tokens spawn // want undecided erc20/supply-drift spawn
contract Coin is Plain {
    function spawn(bytes memory code) external {
        address made;
        assembly { made := create(0, add(code, 32), mload(code)) }
        _mint(made, 1);
    }
}
