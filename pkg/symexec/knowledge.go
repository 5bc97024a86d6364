package symexec

import (
	"fmt"
	"slices"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/symexec/machine"
)

// The budgets of single queries, in Z3's steps.
const (
	proofEffort  smt.Effort = 600_000
	searchEffort smt.Effort = 200_000
	traitEffort  smt.Effort = 100_000
)

// largestGuess is in terms.
const largestGuess = 1800

// The budgets of guesses, in steps.
const (
	quickGuess = 300
	plainGuess = 1500
	longGuess  = 12_000
)

// knowledge is what is known of every state after deployment.
type knowledge struct {
	// deployed are the conditions under which the constructor ends.
	deployed   []deployedFact
	invariants []*invariant
	// unproved are the guesses that deployment establishes, but that some function seemed to break.
	unproved []*invariant
	// counters are the cells that have been guessed to grow slowly.
	counters      []machine.Cell
	guessedBasics bool
	guessedLayout bool
	reaches       map[*smt.Term]bool
}

type deployedFact struct {
	holds    *smt.Term
	unknowns []*smt.Term
}

func isUnknown(t *smt.Term) bool { return t.Op == smt.OpUnknown }

func (a *analysis) anyKey(i int) *smt.Term {
	return a.Unknown(fmt.Sprint("any key ", i), smt.Unsigned(256))
}

func (a *analysis) learnDeployment() {
	a.reaches = map[*smt.Term]bool{}
	tx := a.deployment.Tx
	if a.deployment.OK == a.False {
		return
	}
	all := a.And(a.deployment.OK, a.CanCall(a.deployment.After, tx.Caller), a.Le(tx.Time, a.anyTx.Time), a.Le(tx.Block, a.anyTx.Block))
	for _, fact := range smt.Conjuncts(all) {
		unknowns := slices.DeleteFunc(a.Find(isUnknown, fact), func(t *smt.Term) bool { return t == a.anyTx.Time || t == a.anyTx.Block })
		a.deployed = append(a.deployed, deployedFact{fact, unknowns})
	}
}

// reachable is false only where a condition is proved not to hold in any state.
func (a *analysis) reachable(cond *smt.Term) bool {
	if a.interrupted == "" && a.deployment.OK != a.False && cond != a.True {
		if _, known := a.reaches[cond]; !known {
			informed := a.informed(cond, a.invariants)
			a.reaches[cond] = a.solver.Guess(informed, plainGuess) != nil || a.solver.Refute(informed, proofEffort).Status != smt.Unsat
		}
		return a.reaches[cond]
	}
	return cond != a.False
}

// informed adds to a goal what is known of the things that it mentions.
func (a *analysis) informed(goal *smt.Term, invariants []*invariant) *smt.Term {
	if goal == a.False {
		return goal
	}
	parts := []*smt.Term{goal, a.CanCall(a.open, a.anyTx.Caller)}
	unknowns := a.Find(isUnknown, goal)
	for _, known := range invariants {
		for _, keys := range known.keysFor(a, unknowns) {
			parts = append(parts, known.at(a.open, keys))
		}
	}
	if len(invariants) > 0 {
		unknowns = a.Find(isUnknown, parts...)
	}
	if a.judge != nil {
		parts = append(parts, a.boundsOfSums(unknowns)...)
	}
	mentioned := map[*smt.Term]bool{}
	for _, unknown := range unknowns {
		mentioned[unknown] = true
	}
	for _, fact := range a.deployed {
		if slices.ContainsFunc(fact.unknowns, func(t *smt.Term) bool { return mentioned[t] }) {
			parts = append(parts, fact.holds)
		}
	}
	return a.And(parts...)
}

// boundsOfSums says that each sum over all keys is at least the shares of the keys at hand.
func (a *analysis) boundsOfSums(unknowns []*smt.Term) (bounds []*smt.Term) {
	for _, unknown := range unknowns {
		ghost := a.judge.GhostOf(unknown)
		if ghost == nil || ghost.Body.Min.Sign() < 0 {
			continue
		}
		var values []*smt.Term
		for _, keys := range a.match([]*smt.Term{ghost.Key}, a.Find(isUnknown, ghost.Body), unknowns) {
			values = append(values, keys[0])
		}
		bounds = append(bounds, a.Le(a.judge.SumAt(ghost.Key, values, a.judge.At(ghost.Key, ghost.Body)), ghost.Total))
	}
	return bounds
}

// match returns the values of some keys for which one of the patterns is one of the unknowns.
func (a *analysis) match(keys, patterns, unknowns []*smt.Term) (matches [][]*smt.Term) {
	const mostMatches = 16
	for _, pattern := range patterns {
		for _, unknown := range unknowns {
			if unknown.Name != pattern.Name || len(pattern.Args) == 0 || len(matches) == mostMatches {
				continue
			}
			values := make([]*smt.Term, len(keys))
			for i, key := range keys {
				for at := 0; at < len(pattern.Args) && values[i] == nil; at++ {
					if unknown.Args[at] == pattern.Args[at] && a.Mentions(key, pattern.Args[at]) {
						values[i] = key
					} else if open := a.opening.CellOf(unknown); pattern.Args[at] == key && open != nil && !open.Shape.IsArray() {
						values[i] = a.KeyNamed(unknown.Args[at])
					} else {
						values[i] = a.SolveFor(key, a.Eq(pattern.Args[at], unknown.Args[at]))
					}
				}
			}
			if !slices.Contains(values, nil) && !slices.ContainsFunc(matches, func(other []*smt.Term) bool { return slices.Equal(other, values) }) {
				matches = append(matches, values)
			}
		}
	}
	return matches
}

// sift returns those of some goals that may hold, each with a model if the solver found one. One
// query refutes them all at once, which is the usual case.
func (a *analysis) sift(given *smt.Term, goals []*smt.Term, invariants []*invariant) map[*smt.Term]*smt.Model {
	possible := map[*smt.Term]*smt.Model{}
	open := slices.DeleteFunc(slices.Clone(goals), func(goal *smt.Term) bool {
		if a.And(given, goal) == a.False {
			return true
		}
		// A guess gets nowhere in a goal that takes all its steps to evaluate.
		if a.Count(given, goal) > largestGuess {
			return false
		}
		model := a.solver.Guess(a.informed(a.And(given, goal), invariants), quickGuess)
		if model != nil {
			possible[goal] = model
		}
		return model != nil
	})
	for len(open) > 0 {
		result := a.solver.Refute(a.informed(a.And(given, a.Or(open...)), invariants), proofEffort)
		if result.Status == smt.Unsat {
			break
		}
		before := len(open)
		if result.Status == smt.Sat {
			open = slices.DeleteFunc(open, func(goal *smt.Term) bool {
				if result.Model.Holds(goal) {
					possible[goal] = result.Model
				}
				return possible[goal] != nil
			})
		}
		if len(open) < before {
			continue
		}
		if before == 1 {
			possible[open[0]] = nil
			break
		}
		for _, goal := range open {
			if model, may := a.sift(given, []*smt.Term{goal}, invariants)[goal]; may {
				possible[goal] = model
			}
		}
		break
	}
	return possible
}
