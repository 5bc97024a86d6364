// Package judge gives the rule language its meaning: it turns a rule's case and a run of the
// machine into the condition under which the run breaks the rule. The same code serves proofs,
// searches and replays, since in a replay every term is a constant.
package judge

import (
	"slices"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/symexec/machine"
)

// Judge evaluates rules on one machine. It is not safe for concurrent use.
type Judge struct {
	*machine.Machine
	*subject
	// prover is the Judge that works on any state. It may be this one.
	prover      *Judge
	looks       map[lookKey]*machine.Run
	disguised   map[*machine.Run]*machine.Run
	unknowns    map[string]machine.Value
	definedness map[*smt.Term]*smt.Term
	relays      map[*smt.Term]*smt.Term
	sums        map[*smt.Term]*smt.Term
	ghosts      map[*smt.Term]*Ghost
	events      map[occurrenceKey]*occurrence
}

// Prover answers questions about any state.
type Prover interface {
	// RunOf returns an entry's run from any state.
	RunOf(*ir.Entry) *machine.Run
	// IsIdle reports whether an entry is proved never to end without reverting.
	IsIdle(*ir.Entry) bool
	// Locks returns the variables that keep an initializer from running again.
	Locks() []machine.Cell
}

// subject is what all judges of one contract share.
type subject struct {
	Prover
	open      *machine.World
	opening   *machine.Opening
	anyTx     *machine.Tx
	entries   map[*semantic.Decl]*ir.Entry
	templates map[*ir.Entry]*template
	observed  map[machine.Cell]bool
	wallets   map[*ir.Entry][]*smt.Term
}

// New returns a Judge for proofs about an open world, in which tx stands for any transaction.
func New(m *machine.Machine, prover Prover, open *machine.World, opening *machine.Opening, tx *machine.Tx) *Judge {
	shared := &Judge{subject: &subject{prover, open, opening, tx, map[*semantic.Decl]*ir.Entry{}, map[*ir.Entry]*template{}, map[machine.Cell]bool{}, map[*ir.Entry][]*smt.Term{}}}
	j := shared.On(m)
	j.prover = j
	return j
}

// On returns a Judge of the same contract on another machine.
func (j *Judge) On(m *machine.Machine) *Judge {
	return &Judge{Machine: m, subject: j.subject, prover: j.prover, looks: map[lookKey]*machine.Run{}, relays: map[*smt.Term]*smt.Term{},
		definedness: map[*smt.Term]*smt.Term{}, disguised: map[*machine.Run]*machine.Run{}, unknowns: map[string]machine.Value{},
		sums: map[*smt.Term]*smt.Term{}, ghosts: map[*smt.Term]*Ghost{}, events: map[occurrenceKey]*occurrence{}}
}

// EntryFor returns the function with a declaration's name and parameters, or nil.
func EntryFor(contract *ir.Contract, decl *semantic.Decl) *ir.Entry {
	for _, entry := range contract.Entries {
		if entry.Name == decl.Name && SameTypes(entry.Params, decl.Params) {
			return entry
		}
	}
	return nil
}

// SameTypes reports whether two lists of parameters have the same types.
func SameTypes(a, b []abi.Param) bool {
	return slices.EqualFunc(a, b, func(x, y abi.Param) bool {
		return x.Type.Kind == y.Type.Kind && x.Type.Bits == y.Type.Bits && (x.Type.IsWord() || x.Type.String() == y.Type.String())
	})
}

// Entry returns the contract's function for a declaration, or nil.
func (j *Judge) Entry(decl *semantic.Decl) *ir.Entry {
	entry, known := j.entries[decl]
	if !known {
		entry = EntryFor(j.Token.Contract, decl)
		j.entries[decl] = entry
	}
	return entry
}

// Succeeds is true where a run neither reverts nor returns false.
func (j *Judge) Succeeds(run *machine.Run) *smt.Term { return j.And(run.OK, j.Not(j.refuses(run))) }

func (j *Judge) refuses(run *machine.Run) *smt.Term {
	if returns := run.Tx.Entry.Returns; len(returns) == 0 || returns[0].Type.Kind != abi.Bool {
		return j.False
	}
	return j.And(run.OK, j.Eq(run.Returns[0].Word, j.Zero))
}
