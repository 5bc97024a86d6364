// Package ast is the syntax tree of Solidity and Yul. It holds no comments, names no compiler
// version and resolves nothing. Types are expressions, as in Go's own tree.
package ast

import "symexplainer/pkg/solidity/source"

// Node is any part of the tree.
type Node interface{ Place() source.Span }

// At is the source that a node covers, with its closing semicolon or brace.
type At struct{ Span source.Span }

// Place implements Node.
func (a At) Place() source.Span { return a.Span }

// File is a parsed source unit.
type File struct {
	At
	Pragmas []*Pragma
	Imports []*Import
	Decls   []Decl
}

// Decl is a *Contract, *Function, *Variable, *Struct, *Enum, *Event, *Error, *Using or *ValueType.
type Decl interface{ Node }

// Pragma is a directive such as "pragma solidity ^0.8.0;", with the Name "solidity".
type Pragma struct {
	At
	Name, Value string
}

// Import takes the whole file under Alias, or only Symbols, or else all of its names.
type Import struct {
	At
	Path    string
	Alias   *Ident
	Symbols []ImportSymbol
}

// ImportSymbol is an imported name. Alias is Name where there is no "as".
type ImportSymbol struct{ Name, Alias *Ident }

// ContractKind is the keyword of a Contract.
type ContractKind string

// The kinds of contract.
const (
	KindContract  ContractKind = "contract"
	KindInterface ContractKind = "interface"
	KindLibrary   ContractKind = "library"
)

// Contract is a contract, an interface or a library.
type Contract struct {
	At
	Kind     ContractKind
	Abstract bool
	Name     *Ident
	Bases    []*Invocation
	// Layout is the first slot, from "layout at", or nil.
	Layout  Expr
	Members []Decl
}

// Invocation names a base or a modifier, with the arguments if there are any.
type Invocation struct {
	At
	Name Expr
	Args []Expr
}

// FunctionKind is the part that a Function plays.
type FunctionKind string

// The kinds of function. Solidity 0.4's named constructors and unnamed fallbacks have their
// modern kinds.
const (
	KindFunction    FunctionKind = "function"
	KindModifier    FunctionKind = "modifier"
	KindConstructor FunctionKind = "constructor"
	KindFallback    FunctionKind = "fallback"
	KindReceive     FunctionKind = "receive"
)

// Visibility is a keyword, or empty where none is written.
type Visibility string

// The visibilities.
const (
	Public   Visibility = "public"
	External Visibility = "external"
	Internal Visibility = "internal"
	Private  Visibility = "private"
)

// Mutability is a keyword, or empty where none is written.
type Mutability string

// The mutabilities. Constant is Solidity 0.4's word for View.
const (
	Payable  Mutability = "payable"
	View     Mutability = "view"
	Pure     Mutability = "pure"
	Constant Mutability = "constant"
)

// Function is a function, a modifier, a constructor, a fallback or a receive function.
type Function struct {
	At
	Kind FunctionKind
	// Name is the opening keyword where the function has no name.
	Name            *Ident
	Params, Returns []*Variable
	// ParamsSpan and ReturnsSpan include the parentheses. They are zero where there are none.
	ParamsSpan, ReturnsSpan source.Span
	Visibility              Visibility
	Mutability              Mutability
	Virtual, Override       bool
	Modifiers               []*Invocation
	// Body is nil where the function is only declared.
	Body *Block
}

// Location is a data location's keyword, or empty where none is written.
type Location string

// The locations.
const (
	Memory   Location = "memory"
	Storage  Location = "storage"
	Calldata Location = "calldata"
)

// Variable is a state variable, a constant, a parameter, a field or a local variable.
type Variable struct {
	At
	// Type is nil for "var".
	Type Expr
	// Name is nil for an unnamed parameter.
	Name                                              *Ident
	Location                                          Location
	Visibility                                        Visibility
	Constant, Immutable, Transient, Indexed, Override bool
	// Value initialises a state variable or a constant.
	Value Expr
}

// Identifier returns the variable's name, or "" if it has none.
func (v *Variable) Identifier() string {
	if v.Name == nil {
		return ""
	}
	return v.Name.Name
}

// Struct defines a struct.
type Struct struct {
	At
	Name   *Ident
	Fields []*Variable
}

// Enum defines an enum.
type Enum struct {
	At
	Name    *Ident
	Members []*Ident
}

// Event declares an event.
type Event struct {
	At
	Name      *Ident
	Params    []*Variable
	Anonymous bool
}

// Error declares a custom error.
type Error struct {
	At
	Name   *Ident
	Params []*Variable
}

// Using attaches a Library, or else Functions, to a Type, which is nil for "*".
type Using struct {
	At
	Library   Expr
	Functions []UsingFunction
	Type      Expr
	Global    bool
}

// UsingFunction is an attached function, or the definition of an Operator if that is not empty.
type UsingFunction struct {
	Name     Expr
	Operator string
}

// ValueType is "type Name is Underlying;".
type ValueType struct {
	At
	Name       *Ident
	Underlying Expr
}
