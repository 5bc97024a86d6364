pragma solidity ^0.8.24;

// want trait pausable blocklist privileged-mint privileged-debit privileged-approval // want traits exactly
contract Items {
    address admin = msg.sender;
    bool paused;
    mapping(address => bool) barred;
    mapping(address => mapping(uint256 => uint256)) public balanceOf;
    mapping(address => mapping(address => bool)) public isApprovedForAll;

    event TransferSingle(address indexed operator, address indexed from, address indexed to, uint256 id, uint256 value);
    event TransferBatch(address indexed operator, address indexed from, address indexed to, uint256[] ids, uint256[] values);
    event ApprovalForAll(address indexed owner, address indexed operator, bool approved);
    event URI(string value, uint256 indexed id);

    modifier onlyAdmin() {
        require(msg.sender == admin);
        _;
    }

    function supportsInterface(bytes4 id) external pure returns (bool) { return id == 0xd9b67a26 || id == 0x01ffc9a7; }
    function balanceOfBatch(address[] calldata, uint256[] calldata) external pure returns (uint256[] memory) { revert(); }
    function safeBatchTransferFrom(address, address, uint256[] calldata, uint256[] calldata, bytes calldata) external pure { revert(); }

    function pause(bool on) external onlyAdmin { paused = on; }
    function bar(address account) external onlyAdmin { barred[account] = true; }
    function appoint(address owner, address operator) external onlyAdmin { _approve(owner, operator, true); }
    function mint(address to, uint256 id, uint256 value) external onlyAdmin { _move(address(0), to, id, value); }
    function burn(address from, uint256 id, uint256 value) external onlyAdmin { _move(from, address(0), id, value); }
    function setApprovalForAll(address operator, bool approved) external { _approve(msg.sender, operator, approved); }

    function safeTransferFrom(address from, address to, uint256 id, uint256 value, bytes calldata) external {
        require(!paused && !barred[from] && from != address(0) && to != address(0));
        require(from == msg.sender || isApprovedForAll[from][msg.sender]);
        _move(from, to, id, value);
    }

    function _approve(address owner, address operator, bool approved) private {
        isApprovedForAll[owner][operator] = approved;
        emit ApprovalForAll(owner, operator, approved);
    }

    function _move(address from, address to, uint256 id, uint256 value) private {
        require(to.code.length == 0);
        if (from != address(0)) balanceOf[from][id] -= value;
        if (to != address(0)) balanceOf[to][id] += value;
        emit TransferSingle(msg.sender, from, to, id, value);
    }
}
