pragma solidity ^0.8.24;

import "../invariants/counted-ids.sol";

// want trait pausable blocklist privileged-mint privileged-debit privileged-approval // want traits exactly
contract Managed is Deeds {
    address admin = msg.sender;
    bool paused;
    mapping(address => bool) barred;

    modifier onlyAdmin() {
        require(msg.sender == admin);
        _;
    }

    function pause(bool on) external onlyAdmin { paused = on; }
    function bar(address account) external onlyAdmin { barred[account] = true; }
    function mint() public override onlyAdmin { super.mint(); }

    function appoint(address owner, address operator) external onlyAdmin {
        require(owner != address(0));
        isApprovedForAll[owner][operator] = true;
        emit ApprovalForAll(owner, operator, true);
    }

    function burn(uint256 id) external onlyAdmin {
        emit Transfer(ownerOf(id), address(0), id);
        counts[owners[id]]--;
        delete owners[id];
        delete delegates[id];
    }

    function transferFrom(address from, address to, uint256 id) public override {
        require(!paused && !barred[from]);
        super.transferFrom(from, to, id);
    }
}
