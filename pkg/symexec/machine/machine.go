// Package machine executes the IR on terms. It knows the EVM, and no rule.
//
// [Machine.Execute] runs one transaction from a [World] and returns a [Run]. States fork at a
// branch and merge where it joins, so one Run covers all paths. Given a model, the same code runs
// on constants: that is the replay.
package machine

import (
	"context"
	"math/big"
	"slices"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/source"
)

// Bound is how many turns of a loop, and entries of an array, are explored where the number is
// not known.
const Bound = 2

const (
	// stepsPerRun is the budget of statements for one transaction.
	stepsPerRun = 150_000
	// termsPerRun is the budget of new terms for one transaction.
	termsPerRun = 150_000
	// mostTurns is for a loop whose length is known and that writes storage, outside the constructor.
	mostTurns = 300
	// mostIdleTurns is for one that writes nothing, and may never end.
	mostIdleTurns = 2000
	maxDepth      = 200
)

// TokenAddress is where the judged contract runs.
var TokenAddress, _ = new(big.Int).SetString("7000000000000000000000000000000000000007", 16)

// FirstOrdinary is the least address that can call or hold code. Below it lie the zero address,
// the precompiles and 0xdEaD.
var FirstOrdinary = big.NewInt(1 << 16)

// Mode says what a Machine's runs are for.
type Mode uint8

// The modes.
const (
	// Proving covers all that may happen, at the price of some that cannot.
	Proving Mode = iota
	// Searching keeps to what a replay can repeat.
	Searching
	// Replaying takes each unknown's value from a model.
	Replaying
)

// Machine runs one contract. It is not safe for concurrent use.
type Machine struct {
	*smt.Builder
	*Layout
	Mode Mode
	// Model gives the unknowns of a replay their values.
	Model *smt.Model
	// Lengths fixes the length of some unknown bytes, by name.
	Lengths map[string]int64
	// AvoidsWraps makes a search leave alone the paths on which Solidity's arithmetic wraps.
	AvoidsWraps bool
	// Contracts are the outside addresses at which a replay found code.
	Contracts []*smt.Term

	ctx context.Context
}

// Layout is what all runs of one contract share: its accounts and the places of its storage.
type Layout struct {
	Token *Account
	// Routers are the literal addresses that the code calls as contracts.
	Routers []*smt.Term

	accounts    map[accountKey]*Account
	shapes      map[shapeKey]*Shape
	ordered     []*Shape
	contents    map[*smt.Term]*Bytes
	choices     map[[2]*smt.Term]*history
	derivations map[*smt.Term]derivation
}

// Account is a contract whose code is in the source.
type Account struct {
	Address  *smt.Term
	Contract *ir.Contract
}

type accountKey struct {
	address  *smt.Term
	contract *ir.Contract
}

// New returns a Machine for proving things about a contract.
func New(ctx context.Context, builder *smt.Builder, contract *ir.Contract) *Machine {
	return &Machine{Builder: builder, ctx: ctx, Layout: &Layout{
		Token:       &Account{builder.Const(TokenAddress), contract},
		accounts:    map[accountKey]*Account{},
		shapes:      map[shapeKey]*Shape{},
		contents:    map[*smt.Term]*Bytes{},
		choices:     map[[2]*smt.Term]*history{},
		derivations: map[*smt.Term]derivation{},
	}}
}

// Searcher returns a Machine for searching, on the same terms and layout.
func (m *Machine) Searcher(lengths map[string]int64, avoidsWraps bool) *Machine {
	return &Machine{Builder: m.Builder, Layout: m.Layout, Mode: Searching, Lengths: lengths, AvoidsWraps: avoidsWraps, ctx: m.ctx}
}

// Replayer returns a Machine that runs on a model's values. The clock does not stop it, so that
// what was found in time is not lost.
func (m *Machine) Replayer(model *smt.Model) *Machine {
	return &Machine{Builder: m.Builder, Layout: m.Layout, Mode: Replaying, Model: model, Lengths: m.Lengths,
		ctx: context.WithoutCancel(m.ctx)}
}

// Input returns an unknown, or in a replay its value.
func (m *Machine) Input(name string, r smt.Range, args ...*smt.Term) *smt.Term {
	t := m.Unknown(name, r, args...)
	if m.Mode == Replaying && !slices.ContainsFunc(args, func(arg *smt.Term) bool { return !arg.IsConst() }) {
		return m.Const(m.Model.Value(t))
	}
	return t
}

// Site is a place in the source, with the calls that led to it.
type Site struct {
	Span source.Span
	// Func holds Span, and was called at Caller.
	Func   *ir.Func
	Caller *Site
}

// Place returns the innermost span that is not inside a helper.
func (s Site) Place() source.Span {
	at := &s
	for at.Caller != nil && at.Caller.Span.File != nil && (at.Span.File == nil || at.Func == nil || at.Func.Helper || isCalculation(at.Func.Body, 0)) {
		at = at.Caller
	}
	return at.Span
}

// isCalculation reports whether code only computes and checks, as helpers did before Solidity
// could say pure.
func isCalculation(body []ir.Stmt, depth int) bool {
	const deepest = 3
	for _, stmt := range body {
		switch s := stmt.(type) {
		case *ir.Move, *ir.Arith, *ir.Leave, *ir.Revert, *ir.Literal:
		case *ir.Builtin:
			if s.Op < ir.OpAdd || s.Op > ir.OpSignExtend {
				return false
			}
		case *ir.If:
			if !isCalculation(s.Then, depth) || !isCalculation(s.Else, depth) {
				return false
			}
		case *ir.Call:
			if depth == deepest || !isCalculation(s.Func.Body, depth+1) {
				return false
			}
		default:
			return false
		}
	}
	return true
}
