pragma solidity ^0.8.24;

import "../Plain.sol";

// want trait upgradeable
// want undecided erc20/transfer-event migrate // want undecided erc20/unbacked-tokens migrate // want undecided erc20/supply-drift migrate
contract Coin is Plain {
    function migrate(address code) external onlyOwner {
        (bool ok,) = code.delegatecall("");
        require(ok);
    }
}
