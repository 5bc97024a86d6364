pragma solidity ^0.8.4;

contract Other {}

contract Partly {
    uint256 constant A = B;
    uint256 constant B = A;

    function some(bool rare) external pure returns (uint256) {
        if (rare) return type(Other).creationCode.length;
        return 1;
    }

    function unknown() external { missing(); }

    function circular() external pure returns (uint256) { return A; }

    function endless(uint256 n) public pure returns (uint256) { return endless(n); }
}
