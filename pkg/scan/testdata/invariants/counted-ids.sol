pragma solidity ^0.8.24;

// Ids past the counter have no owner and no approval, and the counters cannot overflow.
// want traits exactly
contract Deeds {
    uint256 next;
    mapping(uint256 => address) owners;
    mapping(uint256 => address) delegates;
    mapping(address => uint256) counts;
    mapping(address => mapping(address => bool)) public isApprovedForAll;

    event Transfer(address indexed from, address indexed to, uint256 indexed id);
    event Approval(address indexed owner, address indexed approved, uint256 indexed id);
    event ApprovalForAll(address indexed owner, address indexed operator, bool approved);

    function supportsInterface(bytes4 id) external pure returns (bool) { return id == 0x80ac58cd || id == 0x01ffc9a7; }

    function balanceOf(address owner) external view returns (uint256) {
        require(owner != address(0));
        return counts[owner];
    }

    function ownerOf(uint256 id) public view returns (address owner) { require((owner = owners[id]) != address(0)); }

    function getApproved(uint256 id) external view returns (address) {
        ownerOf(id);
        return delegates[id];
    }

    function mint() public virtual {
        owners[next] = msg.sender;
        emit Transfer(address(0), msg.sender, next);
        unchecked {
            counts[msg.sender]++;
            next++;
        }
    }

    function approve(address to, uint256 id) external {
        address owner = ownerOf(id);
        require(msg.sender == owner || isApprovedForAll[owner][msg.sender]);
        delegates[id] = to;
        emit Approval(owner, to, id);
    }

    function setApprovalForAll(address operator, bool approved) external {
        isApprovedForAll[msg.sender][operator] = approved;
        emit ApprovalForAll(msg.sender, operator, approved);
    }

    function transferFrom(address from, address to, uint256 id) public virtual {
        require(from == owners[id] && to != address(0));
        require(msg.sender == from || msg.sender == delegates[id] || isApprovedForAll[from][msg.sender]);
        delete delegates[id];
        owners[id] = to;
        unchecked {
            counts[from]--;
            counts[to]++;
        }
        emit Transfer(from, to, id);
    }

    function safeTransferFrom(address from, address to, uint256 id) external {
        require(to.code.length == 0);
        transferFrom(from, to, id);
    }

    function safeTransferFrom(address from, address to, uint256 id, bytes calldata) external {
        require(to.code.length == 0);
        transferFrom(from, to, id);
    }
}
