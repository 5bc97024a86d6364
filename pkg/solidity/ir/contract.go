package ir

import (
	"math/big"

	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/source"
)

// Contract is a deployable contract with all that it inherits.
type Contract struct {
	Name string
	// Span covers the contract's name.
	Span source.Span
	// Constructor runs the initialisers and the constructors of all bases. It is never nil.
	Constructor *Entry
	// Entries are the external and public functions and the getters, in a fixed order.
	Entries []*Entry
	// Fallback takes either nothing or the calldata as bytes, and then returns raw bytes.
	Fallback, Receive *Entry
	// Events are those that the contract declares, inherits or emits.
	Events []*Event
	// Variables name the storage, for explanations.
	Variables []Variable
}

// Mutability is what a function declares that it may do. Solidity 0.4's constant is View.
type Mutability uint8

// The mutabilities.
const (
	NonPayable Mutability = iota
	Payable
	View
	Pure
)

// Entry is a way into a contract. The executor decodes the arguments, refuses ether unless the
// entry is Payable, calls Func with one word for each parameter, and encodes its results.
type Entry struct {
	// Name is "constructor", "fallback" or "receive" for those.
	Name            string
	Params, Returns []abi.Param
	Selector        uint32
	Mutability      Mutability
	// Span covers the name in the declaration that is in force.
	Span source.Span
	Func *Func
}

// Signature returns the entry's canonical signature.
func (e *Entry) Signature() string { return abi.Signature(e.Name, e.Params) }

// Event is an event's declaration.
type Event struct {
	Name      string
	Params    []abi.Param
	Anonymous bool
	// Span covers the name.
	Span source.Span
}

// Variable is a state variable's place.
type Variable struct {
	Name  string
	Space Space
	Slot  *big.Int
	// Slots is how many it takes.
	Slots *big.Int
	// Offset counts bits from the low end of the slot.
	Offset int
	Span   source.Span
}

// Func is an internal function, a modifier's layer, a Yul function or a generated helper.
// Its locals are the parameters, then the results, which start at 0, then all others, each of
// which must be assigned before it is read.
type Func struct {
	Name                    string
	Params, Results, Locals int
	Body                    []Stmt
	// Span covers the name.
	Span source.Span
	// Helper marks pure, generated and Yul functions: a fault in one is shown at its call.
	Helper bool
}
