// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

abstract contract Ledger {
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed owner, address indexed spender, uint256 value);

    function transfer(address to, uint256 value) external returns (bool) {
        move(msg.sender, to, value);
        return true;
    }

    function transferFrom(address from, address to, uint256 value) external returns (bool) {
        allowance[from][msg.sender] -= value;
        move(from, to, value);
        return true;
    }

    function approve(address spender, uint256 value) public virtual returns (bool) {
        allowance[msg.sender][spender] = value;
        emit Approval(msg.sender, spender, value);
        return true;
    }

    function move(address from, address to, uint256 value) internal virtual {
        balanceOf[from] -= value;
        balanceOf[to] += value;
        announce(from, to, value);
    }

    function issue() internal {
        totalSupply += 1000;
        balanceOf[msg.sender] += 1000;
        announce(address(0), msg.sender, 1000);
    }

    function announce(address from, address to, uint256 value) internal virtual {
        emit Transfer(from, to, value);
    }
}

contract DirectToken is Ledger {
    constructor() { issue(); }

    function move(address from, address to, uint256 value) internal override {
        require(value > 0, "nothing to send");
        super.move(from, to, value);
    }
}

contract FactoryToken is Ledger {
    function mint() external { issue(); }

    function approve(address spender, uint256 value) public override returns (bool) {
        allowance[msg.sender][spender] = value;
        return true;
    }
}

contract ProxiedToken is Ledger {
    function initialize() external {
        require(totalSupply == 0);
        issue();
    }

    function approve(address spender, uint256 value) public override returns (bool) {
        super.approve(spender, value);
    }
}

contract SilentToken is Ledger {
    constructor() { issue(); }

    function announce(address, address, uint256) internal override {}
}

contract UnverifiedToken is Ledger {
    constructor() { issue(); }

    function approve(address spender, uint256 value) public override returns (bool) {
        require(value > 0);
        return super.approve(spender, value);
    }
}

// It sends a token's selectors, but does not answer them.
contract Sweeper {
    event Swept();

    function sweep(Ledger token) external {
        token.transfer(msg.sender, token.balanceOf(address(this)));
        emit Swept();
    }
}

contract Factory {
    function make() external returns (FactoryToken token) {
        token = new FactoryToken();
        token.mint();
    }

    function makeQuietly() external returns (FactoryToken) { return new FactoryToken(); }
}

abstract contract Forwarder {
    function target() internal view virtual returns (address);

    fallback(bytes calldata input) external returns (bytes memory) {
        (bool done, bytes memory output) = target().delegatecall(input);
        require(done);
        return output;
    }
}

contract Proxy is Forwarder {
    uint256 constant SLOT = uint256(keccak256("eip1967.proxy.implementation")) - 1;

    constructor(address implementation) {
        uint256 slot = SLOT;
        assembly { sstore(slot, implementation) }
    }

    function target() internal view override returns (address implementation) {
        uint256 slot = SLOT;
        assembly { implementation := sload(slot) }
    }
}

contract Beacon {
    address public implementation;

    constructor(address first) { implementation = first; }
}

contract BeaconProxy is Forwarder {
    uint256 constant SLOT = uint256(keccak256("eip1967.proxy.beacon")) - 1;

    constructor(Beacon beacon) {
        uint256 slot = SLOT;
        assembly { sstore(slot, beacon) }
    }

    function target() internal view override returns (address) {
        uint256 slot = SLOT;
        Beacon beacon;
        assembly { beacon := sload(slot) }
        return beacon.implementation();
    }
}
