pragma solidity ^0.8.20;

// Behind a proxy, it is the initializer that registers the interfaces.
abstract contract Royalties {
    mapping(bytes4 => bool) internal registered;
    address private artist;
    bool private ready;

    function register() internal virtual;

    function initialize() external {
        require(!ready);
        ready = true;
        artist = msg.sender;
        registered[0x01ffc9a7] = true;
        register();
    }

    function supportsInterface(bytes4 id) external view returns (bool) {
        return registered[id]; // want erc2981/erc165 supportsInterface
    }

    function royaltyInfo(uint256, uint256 price) external view returns (address, uint256) {
        return (artist, price / 20);
    }

    function transferFrom(address, address, uint256) external {}
}

contract Registers is Royalties {
    function register() internal override {
        registered[0x2a55205a] = true;
    }
}

contract Forgets is Royalties {
    function register() internal override {}
}

contract Withdraws is Royalties {
    function register() internal override {
        registered[0x2a55205a] = true;
    }

    function withdraw(bytes4 id) external {
        registered[id] = false;
    }
}
