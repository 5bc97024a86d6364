package ast

// Stmt is one of the pointer types in this file. Yul shares Block, ExprStmt, If, For and Jump.
type Stmt interface{ Node }

// Block is a list of statements in braces.
type Block struct {
	At
	Stmts     []Stmt
	Unchecked bool
}

// ExprStmt evaluates an expression. A modifier's "_;" is one too.
type ExprStmt struct {
	At
	X Expr
}

// Declare declares local variables. One that a tuple leaves out is nil. Value may be nil.
type Declare struct {
	At
	Variables []*Variable
	Value     Expr
}

// If is a branch. Else may be nil.
type If struct {
	At
	Cond       Expr
	Then, Else Stmt
}

// For is a for or a while loop. All but Body may be nil.
type For struct {
	At
	Init       Stmt
	Cond       Expr
	Post, Body Stmt
}

// DoWhile is a loop that tests last.
type DoWhile struct {
	At
	Body Stmt
	Cond Expr
}

// JumpKind is the keyword of a Jump.
type JumpKind string

// The jumps.
const (
	Break    JumpKind = "break"
	Continue JumpKind = "continue"
	Throw    JumpKind = "throw"
	Leave    JumpKind = "leave"
)

// Jump is a statement of one keyword.
type Jump struct {
	At
	Kind JumpKind
}

// Return leaves a function. Value may be nil.
type Return struct {
	At
	Value Expr
}

// Emit logs an event.
type Emit struct {
	At
	Call *Call
}

// Revert reverts with a custom error.
type Revert struct {
	At
	Call *Call
}

// Try is an external call or a creation whose failure is caught.
type Try struct {
	At
	Call    *Call
	Returns []*Variable
	Body    *Block
	Catches []*Catch
}

// Catch is a clause of Try. Name is "Error", "Panic" or "".
type Catch struct {
	At
	Name   string
	Params []*Variable
	Body   *Block
}

// Assembly is a block of Yul.
type Assembly struct {
	At
	Body *Block
}

// YulAssign is "Names := Value", or a declaration if Let, where Value may be nil.
type YulAssign struct {
	At
	Let   bool
	Names []*Ident
	Value Expr
}

// YulSwitch is a switch.
type YulSwitch struct {
	At
	Value Expr
	Cases []*YulCase
}

// YulCase is a case, or the default if Value is nil.
type YulCase struct {
	At
	Value Expr
	Body  *Block
}

// YulFunction defines a function.
type YulFunction struct {
	At
	Name            *Ident
	Params, Returns []*Ident
	Body            *Block
}

// YulLabel is a jump label or a stack assignment of Solidity 0.4.
type YulLabel struct{ At }
