pragma solidity ^0.8.20;

// Clearing an approval in a transfer needs no Approval, even where the Transfer is missing too.
contract Deed {
    mapping(uint256 => address) owners;
    mapping(address => uint256) balances;
    mapping(uint256 => address) approvals;
    mapping(address => mapping(address => bool)) public isApprovedForAll;

    event Transfer(address indexed from, address indexed to, uint256 indexed id);
    event Approval(address indexed owner, address indexed approved, uint256 indexed id);
    event ApprovalForAll(address indexed owner, address indexed operator, bool approved);

    constructor() {
        owners[1] = msg.sender;
        balances[msg.sender] = 1;
    }

    function supportsInterface(bytes4 id) external pure returns (bool) { return id == 0x80ac58cd || id == 0x01ffc9a7; }
    function balanceOf(address owner) external view returns (uint256) { require(owner != address(0)); return balances[owner]; }
    function ownerOf(uint256 id) public view returns (address owner) { require((owner = owners[id]) != address(0)); }
    function getApproved(uint256 id) external view returns (address) { ownerOf(id); return approvals[id]; }

    function approve(address to, uint256 id) external {
        require(msg.sender == ownerOf(id));
        emit Approval(msg.sender, approvals[id] = to, id);
    }

    function setApprovalForAll(address operator, bool approved) external {
        emit ApprovalForAll(msg.sender, operator, isApprovedForAll[msg.sender][operator] = approved);
    }

    function transferFrom(address from, address to, uint256 id) public {
        require(msg.sender == from && from == ownerOf(id) && to != address(0));
        delete approvals[id];
        balances[from]--;
        balances[to]++;
        owners[id] = to; // want erc721/transfer-event transferFrom
    }

    function safeTransferFrom(address, address, uint256) external pure { revert(); }
    function safeTransferFrom(address, address, uint256, bytes calldata) external pure { revert(); }
}
