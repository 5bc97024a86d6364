package ir

import (
	"math/big"

	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/source"
)

// Local is the index of a variable in its Func.
type Local int32

// Operand is the constant Const, in [0, 2^256), or else the variable Local.
type Operand struct {
	Const *big.Int
	Local Local
}

// Stmt is one of the pointer types in this file.
type Stmt interface{ Place() source.Span }

// At is the source that a statement comes from: the smallest expression or statement that shows
// it, such as the whole assignment for a Store and the whole require for its Revert.
type At struct{ Span source.Span }

// Place implements Stmt.
func (a At) Place() source.Span { return a.Span }

// Move copies a word.
type Move struct {
	At
	Dst Local
	Src Operand
}

// Builtin is an EVM instruction, with its arguments in Yul's order. Dst is unused where the
// instruction has no result. Comparisons, bit operations, hashes and memory accesses of
// Solidity lower to it too.
type Builtin struct {
	At
	Op   Op
	Dst  Local
	Args []Operand
}

// Arith is Solidity's Add, Sub, Mul, Div, Mod or Exp on clean operands of one integer type. It
// reverts on a zero divisor, and on overflow if Checked; otherwise it wraps to a clean result.
// An exponent is always unsigned.
type Arith struct {
	At
	Op              Op
	Dst             Local
	X, Y            Operand
	Bits            int
	Signed, Checked bool
}

// Space is a kind of storage.
type Space uint8

// The spaces. Immutables take one slot each, numbered from 0, and belong to the code.
const (
	Persistent Space = iota
	Transient
	Immutable
)

// Field is Bits bits of a slot, Offset bits from its low end.
type Field struct {
	Space        Space
	Slot         Operand
	Offset, Bits int
}

// Load reads a field, zero-extended. Signed and fixed-bytes values are cleaned afterwards.
type Load struct {
	At
	Dst Local
	Field
}

// Store writes a field. Src must be below 2^Bits.
type Store struct {
	At
	Field
	Src Operand
}

// HashSlot is the keccak of its words: (key, slot) for a mapping's entry, (slot) for the start
// of a dynamic array. A bytes or string key is hashed by KeccakSlot.
type HashSlot struct {
	At
	Dst   Local
	Words []Operand
}

// KeccakSlot is the slot of a mapping's entry whose key is the memory bytes at Key.
type KeccakSlot struct {
	At
	Dst       Local
	Key, Slot Operand
}

// LoadBytes copies a stored bytes or string to new memory, or gives only its length.
type LoadBytes struct {
	At
	Dst        Local
	Slot       Operand
	LengthOnly bool
}

// StoreBytes stores the memory bytes at Src.
type StoreBytes struct {
	At
	Slot, Src Operand
}

// Alloc gives a pointer to new, zeroed memory, large enough for any one object.
type Alloc struct {
	At
	Dst Local
}

// Literal gives new memory bytes with a constant content.
type Literal struct {
	At
	Dst  Local
	Data []byte
}

// Typed is a word with its ABI type: the value itself, or a pointer to memory.
type Typed struct {
	Operand
	Type *abi.Type
}

// Encode gives new memory bytes: the first four bytes of Selector, a bytes4, if there is one,
// then the values, encoded as by abi.encode or, if Packed, abi.encodePacked.
type Encode struct {
	At
	Dst      Local
	Selector *Operand
	Values   []Typed
	Packed   bool
}

// Decode is abi.decode of the memory bytes at Src. It reverts on malformed data.
type Decode struct {
	At
	Dsts  []Local
	Src   Operand
	Types []*abi.Type
}

// Emit logs an event. Args has one word for each of its parameters.
type Emit struct {
	At
	Event *Event
	Args  []Operand
	// Types say how Args are encoded.
	Types []*abi.Type
}

// Call runs an internal function. Dsts has one local for each result.
type Call struct {
	At
	Dsts []Local
	Func *Func
	Args []Operand
}

// Invoke is a high-level external call. It reverts if the target has no code or its answer is
// malformed. If the call itself fails it reverts too, unless there is an OK, as for try: then
// OK is 0, Dsts are 0, and the revert data is the return data.
type Invoke struct {
	At
	Dsts          []Local
	OK            *Local
	Target, Value Operand
	// Selector is a bytes4. Name is the function's name, where known.
	Selector Operand
	Name     string
	Args     []Typed
	Returns  []*abi.Type
	// ReadOnly is set where the function is declared view, pure or constant.
	ReadOnly bool
}

// Create deploys a contract. If that fails it reverts, unless there is an OK.
type Create struct {
	At
	Dst Local
	OK  *Local
	// Contract lowers the created contract when it is first needed.
	Contract func() *Contract
	Value    Operand
	Salt     *Operand
	Args     []Operand
}

// If runs Then where Cond is not 0, and Else otherwise.
type If struct {
	At
	Cond       Operand
	Then, Else []Stmt
}

// Loop runs Body and then Post until a Break. The loop's test is an If with a Break in Body,
// or in Post for do-while.
type Loop struct {
	At
	Body, Post []Stmt
}

// Break leaves the innermost Loop.
type Break struct{ At }

// Continue goes on with the innermost Loop's Post.
type Continue struct{ At }

// Leave returns from the Func, with the results as they stand.
type Leave struct{ At }

// Revert ends the call without effect and with no data that matters. Reason is the message or
// the error's name where it is a literal, or words such as "index out of bounds".
type Revert struct {
	At
	Reason string
}

// Unsupported stands for what could not be lowered. A path that reaches it is undecided.
type Unsupported struct {
	At
	Reason string
}
