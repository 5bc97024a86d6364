pragma solidity ^0.8.20;

interface Receiver {
    function onERC721Received(address, address, uint256, bytes calldata) external returns (bytes4);
}

// All of a token but the keeping of its owners and balances.
abstract contract Deed {
    mapping(uint256 => address) internal approvals;
    mapping(address => mapping(address => bool)) public isApprovedForAll;

    event Transfer(address indexed from, address indexed to, uint256 indexed id);
    event Approval(address indexed owner, address indexed approved, uint256 indexed id);
    event ApprovalForAll(address indexed owner, address indexed operator, bool approved);

    function ownerOf(uint256 id) public view virtual returns (address);
    function move(address from, address to, uint256 id) internal virtual;

    function supportsInterface(bytes4 id) external pure returns (bool) {
        return id == 0x80ac58cd || id == 0x01ffc9a7;
    }

    function getApproved(uint256 id) external view returns (address) {
        ownerOf(id);
        return approvals[id];
    }

    function approve(address approved, uint256 id) external {
        address owner = ownerOf(id);
        require(msg.sender == owner || isApprovedForAll[owner][msg.sender]);
        approvals[id] = approved;
        emit Approval(owner, approved, id);
    }

    function setApprovalForAll(address operator, bool approved) external {
        isApprovedForAll[msg.sender][operator] = approved;
        emit ApprovalForAll(msg.sender, operator, approved);
    }

    function transferFrom(address from, address to, uint256 id) public {
        require(from == ownerOf(id) && to != address(0));
        require(msg.sender == from || msg.sender == approvals[id] || isApprovedForAll[from][msg.sender]);
        delete approvals[id];
        move(from, to, id);
        emit Transfer(from, to, id);
    }

    function safeTransferFrom(address from, address to, uint256 id) external {
        safeTransferFrom(from, to, id, "");
    }

    function safeTransferFrom(address from, address to, uint256 id, bytes memory data) public {
        transferFrom(from, to, id);
        if (to.code.length > 0) notify(from, to, id, data);
    }

    function notify(address from, address to, uint256 id, bytes memory data) internal virtual {
        require(Receiver(to).onERC721Received(msg.sender, from, id, data) == Receiver.onERC721Received.selector);
    }
}

// The owner shares a word with a count of likes, and is put there and swapped by bit operations.
contract Packed is Deed {
    mapping(uint256 => uint256) internal words;
    mapping(address => uint256) internal balances;

    function ownerOf(uint256 id) public view override returns (address owner) {
        owner = address(uint160(words[id]));
        require(owner != address(0));
    }

    function balanceOf(address owner) external view returns (uint256) {
        require(owner != address(0));
        return balances[owner];
    }

    function mint(uint256 id) external {
        require(uint160(words[id]) == 0);
        words[id] |= uint160(msg.sender);
        balances[msg.sender] += 1;
        emit Transfer(address(0), msg.sender, id);
    }

    function like(uint256 id) external {
        words[id] += 1 << 160;
    }

    function move(address from, address to, uint256 id) internal virtual override {
        words[id] ^= uint256(uint160(from)) ^ uint160(to);
        balances[from] -= 1;
        balances[to] += 1;
    }
}
