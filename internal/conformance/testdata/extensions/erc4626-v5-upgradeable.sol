// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "@openzeppelin/contracts-upgradeable/token/ERC20/extensions/ERC4626Upgradeable.sol";

contract Vault is ERC4626Upgradeable {
    constructor() { _disableInitializers(); }

    function initialize(IERC20 underlying) external initializer {
        __ERC20_init("Vault", "V");
        __ERC4626_init(underlying);
    }
}
