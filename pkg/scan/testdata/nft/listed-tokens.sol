// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface Receiver {
    function onERC721Received(address, address, uint256, bytes calldata) external returns (bytes4);
}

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

// A balance is the length of a list, which agrees with the owners only by an invariant.
abstract contract Listed is Deed {
    mapping(uint256 => address) internal owners;
    mapping(address => uint256[]) internal lists;
    mapping(address => mapping(uint256 => uint256)) internal positions;

    function ownerOf(uint256 id) public view override returns (address) {
        require(owners[id] != address(0));
        return owners[id];
    }

    function balanceOf(address owner) external view returns (uint256) {
        require(owner != address(0));
        return lists[owner].length;
    }

    function mint(uint256 id) external {
        require(owners[id] == address(0));
        add(msg.sender, id);
        emit Transfer(address(0), msg.sender, id);
    }

    function add(address to, uint256 id) internal {
        owners[id] = to;
        if (positions[to][id] != 0) return;
        lists[to].push(id);
        positions[to][id] = lists[to].length;
    }

    function move(address from, address to, uint256 id) internal override {
        uint256 position = positions[from][id];
        if (position != 0) {
            uint256 last = lists[from][lists[from].length - 1];
            lists[from][position - 1] = last;
            lists[from].pop(); // want erc721/transfer-effect transferFrom safeTransferFrom
            renumber(from, id, last);
        }
        add(to, id);
    }

    function renumber(address from, uint256 id, uint256 last) internal virtual;
}

contract Sound is Listed {
    function renumber(address from, uint256 id, uint256 last) internal override {
        positions[from][last] = positions[from][id];
        delete positions[from][id];
    }
}

// A token that comes back to an earlier owner is not counted.
contract KeepsPosition is Listed {
    function renumber(address from, uint256 id, uint256 last) internal override {
        positions[from][last] = positions[from][id];
    }
}

// No search mints so many tokens, but no invariant may rule the fault out.
// want undecided erc721/transfer-effect transferFrom safeTransferFrom
contract LosesPositionLate is Listed {
    function renumber(address from, uint256 id, uint256 last) internal override {
        positions[from][last] = lists[from].length < 100 ? positions[from][id] : 0;
        delete positions[from][id];
    }
}
