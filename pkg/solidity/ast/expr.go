package ast

// Expr is one of the pointer types in this file.
type Expr interface{ Node }

// Ident is a name. In Yul it may hold dots, as in "x.slot".
type Ident struct {
	At
	Name string
}

// Number is a numeric literal as written, with its unit or "".
type Number struct {
	At
	Text, Unit string
}

// Bool is true or false.
type Bool struct {
	At
	Value bool
}

// String is a run of string or hex literals. Value holds the bytes that they mean.
type String struct {
	At
	Value string
}

// Unary is a prefix or postfix operator, "delete" included.
type Unary struct {
	At
	Op      string
	X       Expr
	Postfix bool
}

// Binary is an infix operator. A chain of "**" leans right, as from Solidity 0.8 on.
type Binary struct {
	At
	Op   string
	X, Y Expr
}

// Assign is an assignment. Op is "" for a plain one and "+" for "+=".
type Assign struct {
	At
	Op            string
	Target, Value Expr
}

// Conditional is "Cond ? Then : Else".
type Conditional struct {
	At
	Cond, Then, Else Expr
}

// Tuple is anything in parentheses. A component that is left out is nil.
type Tuple struct {
	At
	Items []Expr
}

// Array is an inline array.
type Array struct {
	At
	Items []Expr
}

// Member is "X.Name".
type Member struct {
	At
	X    Expr
	Name *Ident
}

// Index is "X[Index]", or an array type, where Index is the length or nil.
type Index struct {
	At
	X, Index Expr
}

// Slice is "X[Low:High]". Either bound may be nil.
type Slice struct {
	At
	X, Low, High Expr
}

// Call is a call or a conversion. Names is nil, or has one name for each argument.
type Call struct {
	At
	Callee Expr
	Args   []Expr
	Names  []*Ident
}

// Options is "X{value: 1}".
type Options struct {
	At
	X      Expr
	Names  []*Ident
	Values []Expr
}

// New is "new Type", without the call that follows.
type New struct {
	At
	Type Expr
}

// Elementary is a built-in type's name. "address payable" has the Name "address".
type Elementary struct {
	At
	Name string
}

// Mapping is a mapping type.
type Mapping struct {
	At
	Key, Value *Variable
}

// FunctionType is the type of a function value.
type FunctionType struct {
	At
	Params, Returns []*Variable
	Visibility      Visibility
	Mutability      Mutability
}

// Unparen returns e without the parentheses around it.
func Unparen(e Expr) Expr {
	for {
		tuple, ok := e.(*Tuple)
		if !ok || len(tuple.Items) != 1 {
			return e
		}
		e = tuple.Items[0]
	}
}
