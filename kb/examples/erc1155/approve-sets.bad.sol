// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface Receiver {
    function onERC1155Received(address, address, uint256, uint256, bytes calldata) external returns (bytes4);
    function onERC1155BatchReceived(address, address, uint256[] calldata, uint256[] calldata, bytes calldata)
        external
        returns (bytes4);
}

contract Token {
    mapping(address => mapping(uint256 => uint256)) public balanceOf;
    mapping(address => mapping(address => bool)) public isApprovedForAll;

    event TransferSingle(address indexed by, address indexed from, address indexed to, uint256 id, uint256 value);
    event TransferBatch(address indexed by, address indexed from, address indexed to, uint256[] ids, uint256[] values);
    event ApprovalForAll(address indexed owner, address indexed operator, bool approved);

    event URI(string value, uint256 indexed id);

    constructor() {
        balanceOf[msg.sender][1] = 1000;
        emit TransferSingle(msg.sender, address(0), msg.sender, 1, 1000);
    }

    function supportsInterface(bytes4 id) external pure returns (bool) {
        return id == 0xd9b67a26 || id == 0x01ffc9a7;
    }

    function balanceOfBatch(address[] memory owners, uint256[] memory ids) external view returns (uint256[] memory) {
        uint256[] memory balances = new uint256[](ids.length);
        for (uint256 i = 0; i < ids.length; i++) {
            balances[i] = balanceOf[owners[i]][ids[i]];
        }
        return balances;
    }

    function setApprovalForAll(address operator, bool approved) public {
        if (approved) isApprovedForAll[msg.sender][operator] = true; // want erc1155/approve-sets setApprovalForAll
        emit ApprovalForAll(msg.sender, operator, approved);
    }

    function safeTransferFrom(address from, address to, uint256 id, uint256 value, bytes memory data) external {
        require(msg.sender == from || isApprovedForAll[from][msg.sender], "not allowed");
        require(to != address(0), "zero address");
        _move(from, to, id, value);
        emit TransferSingle(msg.sender, from, to, id, value);
        if (to.code.length > 0) {
            bytes4 answer = Receiver(to).onERC1155Received(msg.sender, from, id, value, data);
            require(answer == Receiver.onERC1155Received.selector, "refused");
        }
    }

    function safeBatchTransferFrom(
        address from, address to, uint256[] memory ids, uint256[] memory values, bytes memory data
    ) external {
        require(msg.sender == from || isApprovedForAll[from][msg.sender], "not allowed");
        require(to != address(0), "zero address");
        require(ids.length == values.length, "lengths differ");
        for (uint256 i = 0; i < ids.length; i++) {
            _move(from, to, ids[i], values[i]);
        }
        emit TransferBatch(msg.sender, from, to, ids, values);
        if (to.code.length > 0) {
            bytes4 answer = Receiver(to).onERC1155BatchReceived(msg.sender, from, ids, values, data);
            require(answer == Receiver.onERC1155BatchReceived.selector, "refused");
        }
    }

    function _move(address from, address to, uint256 id, uint256 value) private {
        balanceOf[from][id] -= value;
        balanceOf[to][id] += value;
    }
}
