pragma solidity ^0.8.20;

import "./Deed.sol";

// Only the first token of a batch has an entry: its owner, and a flag where the batch ends with it.
abstract contract Batched is Deed {
    uint256 private constant ENDS = 1 << 200;
    mapping(uint256 => uint256) private entries;
    mapping(address => uint256) private balances;
    uint256 internal minted;

    function isSingle(uint256 count) internal view virtual returns (bool);

    function entryOf(uint256 id) private view returns (uint256 entry) {
        require(id < minted);
        unchecked {
            while ((entry = entries[id]) == 0) id--;
        }
    }

    function ownerOf(uint256 id) public view override returns (address) {
        return address(uint160(entryOf(id)));
    }

    function balanceOf(address owner) external view returns (uint256) {
        require(owner != address(0));
        return balances[owner];
    }

    function mint(uint256 count) external {
        require(count > 0 && count < 10);
        entries[minted] = uint160(msg.sender) | (isSingle(count) ? ENDS : 0);
        balances[msg.sender] += count;
        for (uint256 i = 0; i < count; i++) emit Transfer(address(0), msg.sender, minted + i);
        minted += count;
    }

    function move(address from, address to, uint256 id) internal override {
        uint256 entry = entryOf(id);
        balances[from] -= 1;
        balances[to] += 1;
        entries[id] = uint160(to) | ENDS;
        if (entry & ENDS == 0 && entries[id + 1] == 0 && id + 1 != minted) entries[id + 1] = entry;
    }
}

contract Sound is Batched {
    function isSingle(uint256 count) internal pure override returns (bool) {
        return count == 1;
    }
}

// The second token of a pair goes along with the first. No search mints so many tokens, but no
// invariant may rule the fault out.
// want undecided erc721/transfer-event transferFrom safeTransferFrom
// want undecided erc721/approval-reset transferFrom safeTransferFrom
contract EndsPairsEarly is Batched {
    function isSingle(uint256 count) internal view override returns (bool) {
        return count == 1 || (count == 2 && minted > 1000);
    }
}
