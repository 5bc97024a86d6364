pragma solidity ^0.8.20;

type Price is uint96;
using {plus as +} for Price global;
function plus(Price a, Price b) pure returns (Price) { return Price.wrap(Price.unwrap(a) + Price.unwrap(b)); }

contract Arithmetic {
    enum Colour { Red, Green, Blue }

    function sum(uint8 a, uint64 b, uint256 c) external returns (uint8, uint64, uint256) { return (a + a, a + b, c + b); }
    function difference(uint128 a, uint128 b) external returns (uint128) { return a - b; }
    function product(uint32 a, uint256 b) external returns (uint32, uint256) { return (a * a, a * b); }
    function quotient(uint256 a, uint16 b) external returns (uint256, uint256) { return (a / b, a % b); }
    function power(uint16 a, uint8 b) external returns (uint16, uint256, uint256) { return (a ** b, 10 ** b, 2 ** b ** 2); }
    function modular(uint256 a, uint256 b, uint256 n) external returns (uint256, uint256) { return (addmod(a, b, n), mulmod(a, b, n)); }

    function wrapping(uint8 a, uint8 b, uint256 c, uint256 d) external returns (uint8[4] memory small, uint256[4] memory large) {
        unchecked { return ([a + b, a - b, a * b, a ** b], [c + d, c - d, c * d, c ** d]); }
    }

    function signedSum(int8 a, int8 b, int256 c) external returns (int8, int8, int256, int8) { return (a + b, a - b, c + a, -a); }
    function signedProduct(int16 a, int16 b, int256 c) external returns (int16, int256) { return (a * b, c * a); }
    function signedQuotient(int8 a, int8 b, int256 c) external returns (int8, int8, int256, int256) { return (a / b, a % b, c / b, c % b); }
    function signedPower(int32 a, uint8 b) external returns (int32) { return (a < 0 ? ~a : a) ** b; }

    function signedWrapping(int8 a, int8 b, int256 c) external returns (int8[6] memory, int256[3] memory) {
        unchecked { return ([a + b, a - b, a * b, -a, a / -1, a ** uint8(b)], [c * c, -c, c / -1]); }
    }

    function order(int64 a, int256 b, uint8 c, bytes2 d, bytes4 e) external returns (bool[6] memory) {
        return [a < b, a >= b, a == b, c > 2, d <= e, d != e];
    }

    function bits(uint16 a, uint256 b, int16 c, bytes3 d) external returns (uint256[4] memory, int16[3] memory, bytes3) {
        return ([a & b, a | b, a ^ b, ~a], [c & 0x70, c | -8, ~c], ~d ^ (d & 0x0ff0ff));
    }

    function shifts(uint16 a, int16 b, bytes4 c, uint256 by) external returns (uint16[2] memory, int16[2] memory, bytes4[2] memory, uint256) {
        return ([a << by, a >> by], [b << by, b >> by], [c << by, c >> by], 1 << by);
    }

    function numbers(uint256 a, int256 b) external returns (uint8, int8, int256, uint256, address, int128) {
        return (uint8(a), int8(b), int256(a), uint256(b), address(uint160(a)), int16(uint16(a)));
    }

    function bytewise(bytes8 a, uint8 i, bytes calldata b) external returns (bytes2, bytes32, uint64, bytes1, bytes6) {
        return (bytes2(a), a, uint64(a), a[i], bytes6(b));
    }

    function colours(uint256 a, Colour b) external returns (Colour, bool, Colour) { return (Colour(a), b > Colour.Red, type(Colour).max); }
    function prices(Price a, Price b) external returns (Price) { return a + b; }
    function literals() external returns (uint256, int256, uint256, int40) { return (2.5 ether / 3 wei * 3, -7 / int8(2), 1 weeks + 0x10, type(int40).min); }

    function steps(uint8 a, int8 b) external returns (uint8 c, uint8 d, int8 e) {
        c = a++;
        d = --a;
        (c, d) = (d + 1, c);
        e = b--;
        e *= 2;
        e >>= 1;
        e %= 5;
    }

    function loops(uint8 n, bool early) external returns (uint256 total) {
        for (uint256 i; i < n % 9; ++i) {
            if (i == 2) continue;
            if (early && i == 5 || i == 7) break;
            total += i > 3 ? i * i : i;
        }
        do {
            if (++total % 2 == 1) continue;
            total += 10;
        } while (total < 5);
    }
}
