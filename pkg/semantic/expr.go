package semantic

import (
	"math/big"

	"symexplainer/pkg/solidity/abi"
)

// Type is the type of an expression.
type Type uint8

// The types. Number is a true integer, and stands for fixed bytes too, by their own digits:
// a bytes4 is below 2^32. Text is bytes or a string. A List holds numbers or addresses.
const (
	Bool Type = iota
	Number
	Address
	Text
	List
	Record
)

// Variable is a bound name.
type Variable struct {
	Name string
	Type Type
	// ABI is the declared type of a parameter or an unknown.
	ABI *abi.Type
	// Decl is the event or hook that a Record is an occurrence of.
	Decl *Decl
}

// Expr is one of the pointer types that embed Node.
type Expr interface{ Info() Node }

// Node is what all expressions have.
type Node struct {
	Type Type
	Pos  Pos
}

// Info implements Expr.
func (n Node) Info() Node { return n }

// Literal is a number, or a boolean as 0 or 1. A number may stand for an address.
type Literal struct {
	Node
	Value *big.Int
}

// Ref is the use of a variable.
type Ref struct {
	Node
	Variable *Variable
}

// Fact is one of the judged call's facts: caller, self, now, paid (its ether), succeeds, reverts,
// refuses (it returns false), result, effective (it does not revert and changes state), deploying (it is
// the constructor), initialized (no initializer is awaited), privileged, idle or relays.
type Fact struct {
	Node
	Name string
}

// Not negates a boolean.
type Not struct {
	Node
	X Expr
}

// Binary is one of: and, or, implies, ==, !=, <, <=, >, >=, +, -, *, / (rounding down), and
// else, whose value is Y where a getter in X reverts. Elsewhere a getter that reverts makes the
// whole condition false. The first three evaluate Y only where it matters.
type Binary struct {
	Node
	Op   string
	X, Y Expr
}

// Choice is Cond ? Then : Else.
type Choice struct {
	Node
	Cond, Then, Else Expr
}

// Old evaluates X in the state before the judged call. Before the constructor all getters give 0.
type Old struct {
	Node
	X Expr
}

// During evaluates X, written "at c (X)", with the state and the events as the hook call c
// found them.
type During struct {
	Node
	Call *Variable
	X    Expr
}

// Call is the result of one of the token's functions; Result picks it where there are several,
// written f(x).name. The call leaves no trace. By is its caller, if not the judged call's.
type Call struct {
	Node
	Decl   *Decl
	Args   []Expr
	By     Expr
	Result int
}

// Again is true if the judged call would succeed with some of its parameters replaced, written
// again(value: 0).
type Again struct {
	Node
	With []Binding
}

// Probe asks something about a call of one of the token's functions:
//
//	can      it does not revert and, unless it is a getter, does not return false
//	change   its value now less its value before; without what a moving rate adds
//	changed  the judged call wrote a slot of its own, and its value is another for that
//	stored   some slot of its own is not zero
//	rounding 1 if its value is shares at a moving rate, else 0
//	passive  its value is shares at a rate, and the judged call moved that rate
//	largest  the largest value that it can hold
//	reported its value, even where that is only another contract's answer
//
// A slot is a getter's own if its place depends on the getter's arguments.
type Probe struct {
	Node
	Name string
	Call *Call
}

// Offers is true if the contract has the function.
type Offers struct {
	Node
	Decl *Decl
}

// Builtin is length(list or text), highest(number), or a question about an address: code, acts,
// named or marked.
type Builtin struct {
	Node
	Name string
	X    Expr
}

// Signing is a step from a message to the account that signed it:
//
//	keccak  the hash of Args, each as one word
//	eip712  the digest that is signed for a domain separator and the hash of a message
//	signer  what ecrecover gives for a digest, v, r and s: 0 if that is no signature
type Signing struct {
	Node
	Name string
	Args []Expr
}

// Index is List[At]. It is 0 past the end.
type Index struct {
	Node
	List, At Expr
}

// Member is a parameter of an event or a hook call; or a hook call's target, reverts, ok (it did
// not revert and gave a well-formed answer) or answer.
type Member struct {
	Node
	Record *Variable
	Name   string
	// Param is the parameter's index, or -1.
	Param int
}

// Aggregate is any, all or sum of Body over the values of Variable: the occurrences of its
// event or hook in the judged call; else the indexes of In; else all keys of its ABI type, of
// which only those count that have slots of their own under the getters in Body.
type Aggregate struct {
	Node
	Op       string
	Variable *Variable
	In       Expr
	Body     Expr
}

// Let evaluates Body with Bindings. The use of a definition expands to one.
type Let struct {
	Node
	Bindings []Binding
	Body     Expr
}
