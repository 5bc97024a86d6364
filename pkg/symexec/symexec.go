// Package symexec is stage 2: it decides each rule for each function of a contract.
//
// A rule is first checked from any state that the contract's proved invariants allow. If it cannot
// be broken there, it holds. Otherwise that is only a suspicion, and a search looks for calls that
// reach it from deployment. Only what the caller's replay confirms is a violation.
package symexec

import (
	"context"
	"fmt"
	"time"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/symexec/judge"
	"symexplainer/pkg/symexec/machine"
)

// Options say how to analyse a contract.
type Options struct {
	// Unguided ignores the rules' misuse patterns, hints and traps.
	Unguided bool
	// Confirm replays a witness, and reports whether it shows what it claims.
	Confirm func(*Witness) bool
}

// Verdict is the result of a check. Of several for one function, the greatest counts.
type Verdict uint8

// The verdicts.
const (
	Holds Verdict = iota
	Bounded
	Undecided
	Violated
)

// Check is one rule, or one trait, against one function.
type Check struct {
	Rule     *semantic.Rule
	Function string
	Verdict  Verdict
	// Reason and Span say what bounds the check, or leaves it undecided.
	Reason string
	Span   source.Span
	// A violation has a Witness or, for an interface rule, a Mismatch.
	Witness  *Witness
	Mismatch *Mismatch
	// Suspicion is set where some state breaks the rule, but no way to such a state was found.
	Suspicion *Suspicion
}

// Suspicion is a state and a call that would break a rule.
type Suspicion struct {
	Scene *judge.Scene
	Model *smt.Model
}

// Delegation is a delegatecall to code that is not in the source.
type Delegation struct {
	Entry *ir.Entry
	Span  source.Span
	// Privileged is set where the caller must hold an office.
	Privileged bool
}

// Result is all that was found out about a contract.
type Result struct {
	// Checks has every rule against every function that it covers.
	Checks []*Check
	// Traits are the checks of traits that were shown, or suspected and not shown.
	Traits []*Check
	// Invariants were proved.
	Invariants []string
	// Idle are the standard's functions that can never succeed.
	Idle []*ir.Entry
	// Initializer is set for a contract that is written to run behind a proxy.
	Initializer *ir.Entry
	// Delegation, if set, is where the contract can hand its storage to other code.
	Delegation *Delegation
	// Reentry, if set, is a rule that breaks only where somebody calls back.
	Reentry *Witness
	// CountsSlowly is set where a proof takes it that a counter cannot overflow.
	CountsSlowly bool

	Queries int
	Solving time.Duration
}

// analysis is the work on one contract.
type analysis struct {
	*machine.Machine
	Options
	ctx      context.Context
	contract *ir.Contract
	packs    []*semantic.Pack
	solver   *smt.Solver
	result   *Result
	// interrupted says why the work ended early.
	interrupted string

	states
	judge        *judge.Judge
	obligations  []*obligation
	declarations []declaration
	knowledge
	search
}

// Analyse decides the rules of some packs for a contract. When ctx ends, what is still open is
// undecided.
func Analyse(ctx context.Context, pool *smt.Pool, contract *ir.Contract, packs []*semantic.Pack, options Options) *Result {
	builder := smt.NewBuilder()
	a := &analysis{Machine: machine.New(ctx, builder, contract), Options: options, ctx: ctx, contract: contract, packs: packs,
		solver: pool.NewSolver(ctx, builder), result: &Result{},
		search: search{solved: map[*smt.Term]smt.Result{}, broken: map[*semantic.Case]precedent{}, reached: map[*ir.Entry]*smt.Model{}, timelines: map[course]*timeline{}, shown: map[string]bool{}}}
	defer a.solver.Close()

	a.listActions()
	a.listObligations()
	builder.Watch = a.watch
	a.guard(a.decide)
	builder.Watch = nil
	a.conclude()

	a.result.Queries, a.result.Solving = a.solver.Queries, a.solver.Spent
	return a.result
}

func (a *analysis) decide() {
	a.explore()
	a.judge = judge.New(a.Machine, a, a.open, a.opening, a.anyTx)
	a.setScenes(false)
	// Invariants cost queries, and most true violations are found at once without them.
	if len(a.batches()) > 0 {
		a.prove(a.layoutGuesses())
	} else if a.expectsOverflow() {
		a.prove(a.basicGuesses())
	}
	a.refute()
	a.searchShallow(a.suspectedOf(false))
	for _, guesses := range []func() []*invariant{a.basicGuesses, a.layoutGuesses, a.pointedGuesses} {
		if len(a.suspectedOf(false)) > 0 && a.prove(guesses()) {
			a.refute()
		}
	}
	a.searchDeep()
	a.settleAll()
	a.findTraits()
	a.findCallbacks()
	a.dropImplied()
}

// mostTerms bounds the memory that one contract takes.
const mostTerms = 300_000

func (a *analysis) watch() {
	if a.ctx.Err() != nil {
		panic(machine.OutOfTime)
	}
	if a.Size() > mostTerms {
		panic(machine.Interruption("the contract is too large to explore"))
	}
}

// guard runs work, and notes why if that ends early. What was decided by then stands.
func (a *analysis) guard(work func()) {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case machine.Interruption:
			a.interrupted = string(problem)
		default:
			a.interrupted = fmt.Sprintf("internal error (%v)", problem)
		}
	}()
	work()
}
