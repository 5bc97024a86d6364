pragma solidity ^0.4.11;

contract Base {
    uint8 decimals;
    function Base(uint8 d) { decimals = d; }
}

contract Old is Base(18) {
    uint[] list;

    function supply() constant returns (uint) { return 1000 * 10 ** decimals; }

    function last() returns (uint) {
        if (list.length == 0) throw;
        var i = list.length - 1;
        return list[i];
    }
}
