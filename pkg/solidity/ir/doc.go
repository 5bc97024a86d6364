// Package ir is the one form that Solidity and Yul are lowered to. It is for execution, not for
// reasoning about source: names, types, inheritance, modifiers and compiler versions are gone.
//
// Start with [Contract], [Func] and [Stmt]. Control flow is structured, so that an executor can
// merge states where branches join. Every value is one EVM word in its clean form: unsigned
// numbers, addresses and booleans are zero-extended, signed numbers sign-extended, and fixed
// bytes left-aligned.
//
// Storage follows solc's layout, except that a stored bytes or string is read and written whole,
// by [LoadBytes] and [StoreBytes]. Memory follows solc's layout too: a bytes or a dynamic array is
// a pointer to a length and then the contents; a struct or a fixed array is a pointer to one word
// for each member; nested reference types are pointers. All of it comes from [Alloc].
//
// Calldata parameters are memory pointers like any other. In assembly, x.offset is the pointer
// plus 32, and the executor serves calldataload and calldatacopy at such addresses from memory.
package ir
