// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "@openzeppelin/contracts-upgradeable/token/ERC20/extensions/ERC20PermitUpgradeable.sol";

contract Coin is ERC20PermitUpgradeable {
    constructor() { _disableInitializers(); }

    function initialize() external initializer {
        __ERC20_init("Coin", "COIN");
        __ERC20Permit_init("Coin");
        _mint(msg.sender, 1e24);
    }
}
