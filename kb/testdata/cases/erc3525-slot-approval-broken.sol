// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface Receiver {
    function onERC721Received(address, address, uint256, bytes calldata) external returns (bytes4);
    function onERC3525Received(address, uint256, uint256, uint256, bytes calldata) external returns (bytes4);
    function supportsInterface(bytes4) external view returns (bool);
}

contract Token {
    mapping(uint256 => address) private owners;
    mapping(address => uint256) private balances;
    mapping(uint256 => address) private approvals;
    mapping(address => mapping(address => bool)) public isApprovedForAll;
    mapping(uint256 => uint256) private values;
    mapping(uint256 => uint256) private slots;
    mapping(uint256 => mapping(address => uint256)) public allowance;
    uint8 public constant valueDecimals = 18;
    uint256 private lastId;

    event Transfer(address indexed from, address indexed to, uint256 indexed id);
    event Approval(address indexed owner, address indexed approved, uint256 indexed id);
    event ApprovalForAll(address indexed owner, address indexed operator, bool approved);
    event TransferValue(uint256 indexed from, uint256 indexed to, uint256 value);
    event ApprovalValue(uint256 indexed id, address indexed operator, uint256 value);
    event SlotChanged(uint256 indexed id, uint256 indexed before, uint256 indexed slot);

    function supportsInterface(bytes4 id) external pure returns (bool) {
        return id == 0x80ac58cd || id == 0x01ffc9a7 || id == 0xd5358140;
    }

    function balanceOf(address owner) public view returns (uint256) {
        require(owner != address(0), "zero address");
        return balances[owner];
    }

    function ownerOf(uint256 id) public view returns (address) {
        require(owners[id] != address(0), "no such token");
        return owners[id];
    }

    function getApproved(uint256 id) external view returns (address) {
        require(owners[id] != address(0), "no such token");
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
        require(_manages(id), "not allowed");
        require(from == owners[id], "not the owner");
        require(to != address(0), "zero address");
        delete approvals[id];
        balances[from] -= 1;
        balances[to] += 1;
        owners[id] = to;
        emit Transfer(from, to, id);
    }

    function safeTransferFrom(address from, address to, uint256 id) external {
        safeTransferFrom(from, to, id, "");
    }

    function safeTransferFrom(address from, address to, uint256 id, bytes memory data) public {
        transferFrom(from, to, id);
        if (to.code.length > 0) {
            bytes4 answer = Receiver(to).onERC721Received(msg.sender, from, id, data);
            require(answer == Receiver.onERC721Received.selector, "refused");
        }
    }

    function _manages(uint256 id) private view returns (bool) {
        address owner = ownerOf(id);
        return msg.sender == owner || msg.sender == approvals[id] || isApprovedForAll[owner][msg.sender];
    }

    function balanceOf(uint256 id) external view returns (uint256) {
        ownerOf(id);
        return values[id];
    }

    function slotOf(uint256 id) external view returns (uint256) {
        ownerOf(id);
        return slots[id];
    }

    function approve(uint256 id, address operator, uint256 value) external {
        require(_manages(id), "may not approve");
        allowance[id][operator] = value;
        emit ApprovalValue(id, operator, value);
    }

    function transferFrom(uint256 from, uint256 to, uint256 value) external {
        require(to != 0 && owners[to] != address(0), "no such token");
        require(slots[from] == slots[to], "another slot");
        _spend(from, value);
        _move(from, to, value);
    }

    function transferFrom(uint256 from, address recipient, uint256 value) external returns (uint256 to) {
        require(recipient != address(0), "no recipient");
        _spend(from, value);
        to = _create(recipient, slots[from]);
        _move(from, to, value);
    }

    function mint(uint256 slot, uint256 value) external {
        uint256 id = _create(msg.sender, slot);
        values[id] = value;
        emit TransferValue(0, id, value);
    }

    function _create(address owner, uint256 slot) private returns (uint256 id) {
        id = ++lastId;
        owners[id] = owner;
        balances[owner] += 1;
        slots[id] = slot;
        emit Transfer(address(0), owner, id);
        emit SlotChanged(id, 0, slot);
    }

    function _spend(uint256 id, uint256 value) private {
        if (_manages(id) || isApprovedForSlot[owners[id]][slots[id]][msg.sender]) return;
        allowance[id][msg.sender] -= value;
        emit ApprovalValue(id, msg.sender, allowance[id][msg.sender]);
    }

    function _move(uint256 from, uint256 to, uint256 value) private {
        values[from] -= value;
        values[to] += value;
        emit TransferValue(from, to, value);
        Receiver owner = Receiver(owners[to]);
        if (address(owner).code.length > 0 && owner.supportsInterface(0x009ce20b)) {
            require(owner.onERC3525Received(msg.sender, from, to, value, "") == 0x009ce20b, "refused");
        }
    }

    mapping(address => mapping(uint256 => mapping(address => bool))) public isApprovedForSlot;

    event ApprovalForSlot(address indexed owner, uint256 indexed slot, address indexed operator, bool approved);

    function setApprovalForSlot(address owner, uint256 slot, address operator, bool approved) external {
        if (approved) isApprovedForSlot[owner][slot][operator] = true; // want erc3525/approve-authorization setApprovalForSlot // want erc3525/approve-sets setApprovalForSlot
        emit ApprovalForSlot(msg.sender, slot, operator, approved); // want erc3525/approval-event setApprovalForSlot
    }
}
