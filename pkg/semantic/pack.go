// Package semantic is stage 1: the rule language, as checked data.
//
// A [Pack] is one standard. Its rules say, case by case, what must never be true of a call, and
// they speak of state only through the standard's getters.
package semantic

import "symexplainer/pkg/solidity/abi"

// Pos is a place in a pack's file.
type Pos struct {
	File         string
	Line, Column int
}

// Pack is one standard: its declarations, how to recognise it, and its rules.
type Pack struct {
	ID, Title, Link string
	// Made says how the pack came about.
	Made string
	// Extends are the packs whose declarations and definitions this one may use.
	Extends []*Pack
	// A contract follows the standard if it meets every one of Offers and none of the standards
	// in Unless. A pack with no Offers applies only on request.
	Offers []Offer
	Unless []string
	Decls  []*Decl
	// Invariants are guesses. The engine uses those that it can prove.
	Invariants []*Invariant
	Rules      []*Rule
	// Traits are like rules, but what their cases find is legal.
	Traits []*Rule
	// Text is the pack as it was written.
	Text string
	Pos  Pos

	// Visible and Definitions are what a pack that extends this one may use. They include what
	// this one has from others.
	Visible     []*Decl
	Definitions []*Definition
}

// Definition is a checked let. Its uses share Body.
type Definition struct {
	Name   string
	Params []*Variable
	Body   Expr
	Usage  Usage
}

// Usage is what an expression amounts to with its definitions expanded.
type Usage struct {
	Nodes int
	// OfCall is set if it speaks of the judged call, and not only of a state.
	OfCall bool
}

// Offer asks for at least Count of some declarations.
type Offer struct {
	Count int
	Decls []*Decl
}

// DeclKind tells a standard's declarations apart.
type DeclKind uint8

// The kinds of declaration. A hook is a function that the token calls on another contract.
const (
	Function DeclKind = iota
	Event
	Hook
)

// Decl is a function, an event or a hook of a standard.
type Decl struct {
	Kind            DeclKind
	Name            string
	Params, Returns []abi.Param
	View            bool
	Pos             Pos
}

// Signature returns the canonical signature.
func (d *Decl) Signature() string { return abi.Signature(d.Name, d.Params) }

// Invariant is a guess about every reachable state, for all values of For.
type Invariant struct {
	Text string
	For  []*Variable
	Body Expr
	Pos  Pos
}

// Rule is one requirement, or one trait.
type Rule struct {
	ID   string
	Pack *Pack
	// Severity is low, medium or high, and Level is must or should. A trait has neither.
	Severity, Level string
	// Title states the fault. Clause gives the requirement in our words. Quote is the sentence of
	// the standard that an extracted rule comes from.
	Title, Clause, Quote, Link, Remedy string
	// Declares makes this an interface rule: these must be declared as the standard has them,
	// or, with IfPresent, not be declared otherwise.
	Declares  []*Decl
	IfPresent bool
	Cases     []*Case
	Misuses   []Misuse
	Traps     []Trap
	// Fixes name the kinds of mechanical fix to try.
	Fixes []string
	Pos   Pos
}

// Case is a condition that breaks a rule, and the calls to which it applies.
type Case struct {
	// On lists the functions. If it is empty the case is about any entry point that can change
	// state, except those named in Except, which may hold "constructor".
	On     []*Target
	Except []string
	// Params are the names that every one of On binds.
	Params []*Variable
	// For are unknowns: any values that make Never true break the rule.
	For []*Variable
	// Never is the conjunction of the given and never clauses.
	Never Expr
	// Hints are the conditions of the case's try clauses, which a search tries first.
	Hints []Expr
	// Story tells a violation, with the values of its proof.
	Story []StoryPart
	// Blame lists where the line to change may be. The first that the proof has is taken.
	Blame []Blame
	Pos   Pos
}

// Target is a function that a case is about.
type Target struct {
	Decl *Decl
	// Args has a variable for each parameter. Targets of one case share variables of one name.
	Args []*Variable
	// With defines the case's variables that this function has no parameter for.
	With []Binding
}

// Binding gives a variable a value.
type Binding struct {
	Variable *Variable
	Value    Expr
}

// StoryPart is a piece of text, or else the value of Expr.
type StoryPart struct {
	Text string
	Expr Expr
}

// BlameKind is a kind of place in a proof.
type BlameKind uint8

// The kinds of blame. Where none applies, the function's name is blamed.
const (
	// BlameRefusal is where the judged call, or else a probe, reverted or returned false.
	BlameRefusal BlameKind = iota
	// BlameReturn is where the judged call's result was set.
	BlameReturn
	// BlameWrite is the last write to what Getter reads.
	BlameWrite
	// BlameEvent is the last emission of Decl, or the last call of the hook Decl.
	BlameEvent
	// BlameWrap is the first arithmetic that wraps.
	BlameWrap
	// BlameCheck is a check on what Getter reads, or else on Param, that let the call pass.
	BlameCheck
	// BlameAnswer is where Getter returns something else than it has in store.
	BlameAnswer
	// BlameUnlogged is a write to Getter's mapping that no event Decl accounts for.
	BlameUnlogged
)

// Blame is a kind of place with what identifies it.
type Blame struct {
	Kind   BlameKind
	Getter *Call
	Decl   *Decl
	Param  *Variable
}

// Misuse is a common way to break a rule. The search tries the set-up calls in After first.
type Misuse struct {
	Text  string
	After []*Decl
}

// Trap is an edge case that is easy to overlook. Watch names the monitor that it switches on:
// "overflow", "aliasing", "outside" or none.
type Trap struct {
	Text, Watch string
}
