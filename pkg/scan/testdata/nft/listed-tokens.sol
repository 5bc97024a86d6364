pragma solidity ^0.8.20;

import "./Deed.sol";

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
