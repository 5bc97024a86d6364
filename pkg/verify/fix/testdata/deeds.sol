pragma solidity ^0.8.20;

// It lacks safeTransferFrom, which no fix writes.
contract Deeds {
    mapping(uint256 => address) owners;
    mapping(address => uint256) counts;
    mapping(uint256 => address) approved;
    mapping(address => mapping(address => bool)) public isApprovedForAll;

    event Transfer(address indexed from, address indexed to, uint256 id);
    event Approval(address indexed owner, address indexed approved, uint256 indexed id);

    function supportsInterface(bytes4 id) external pure returns (bool) { return id == 0x80ac58cd || id == 0x01ffc9a7; }

    function balanceOf(address owner) external view returns (uint256) { return counts[owner]; }

    function ownerOf(uint256 id) public view returns (address owner) {
        owner = owners[id];
        require(owner != address(0));
    }

    function getApproved(uint256 id) external view returns (address) {
        return approved[id];
    }

    function approve(address to, uint256 id) external {
        require(msg.sender == ownerOf(id));
        approved[id] = to;
    }

    function setApprovalForAll(address operator, bool allowed) external {
        isApprovedForAll[msg.sender][operator] = allowed;
    }

    function transferFrom(address from, address to, uint256 id) external {
        address owner = ownerOf(id);
        require(msg.sender == owner);
        delete approved[id];
        counts[owner]--;
        counts[to]++;
        owners[id] = to;
        emit Transfer(owner, to, id);
    }

    function mint(uint256 id) external {
        require(owners[id] == address(0));
        counts[msg.sender]++;
        owners[id] = msg.sender;
    }
}
