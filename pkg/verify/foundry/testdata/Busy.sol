pragma solidity ^0.8.20;

interface Oracle {
    function price() external view returns (uint256);
    function poke() external;
}

contract Child {
    uint256 public size = 7;
}

// Leans on each thing that a proof can hold.
contract Busy {
    Oracle immutable oracle;
    Child immutable child = new Child();
    uint256 public stage = 5;

    event Seen(address indexed signer, uint256 value);

    constructor(Oracle first) payable {
        require(msg.value == 9 && block.chainid == 1);
        oracle = first;
    }

    function open() external {
        require(stage == 0, "not behind a proxy");
        require(tx.origin == address(0xB0B) && block.timestamp == 200 && block.number == 20 && block.coinbase == address(0xC0));
        stage = 1;
    }

    function work() external returns (uint256 sum) {
        sum = oracle.price();
        stage = 2;
        oracle.poke();
        stage = 3;
        sum += oracle.price() + child.size();
        require(!payable(address(oracle)).send(1) && payable(address(0xB0B)).send(2));
        emit Seen(ecrecover(bytes32(uint256(1)), 2, bytes32(uint256(3)), bytes32(uint256(4))), sum);
    }

    function stumble() external { try this.regret() {} catch { emit Seen(msg.sender, 2); } }
    function regret() external { emit Seen(msg.sender, 1); revert(); }
    function refuse() external pure { revert("no \"way\""); }
}
