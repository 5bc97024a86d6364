package symexec

import (
	"slices"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/symexec/machine"
)

// invariant is a guess about every reachable state, for all values of its keys.
type invariant struct {
	text string
	keys []*smt.Term
	at   func(world *machine.World, keys []*smt.Term) *smt.Term
	// kept, if set, is what a run must satisfy, in place of at after it.
	kept func(run *machine.Run) *smt.Term
	// patterns are the unknowns of its general form. A goal that has none is not told of it.
	patterns []*smt.Term
}

func (i *invariant) keysFor(a *analysis, unknowns []*smt.Term) [][]*smt.Term {
	if len(i.keys) > 0 {
		return a.match(i.keys, i.patterns, unknowns)
	}
	names := func(t *smt.Term) bool {
		return slices.ContainsFunc(i.patterns, func(pattern *smt.Term) bool { return pattern.Name == t.Name })
	}
	if slices.ContainsFunc(unknowns, names) {
		return [][]*smt.Term{nil}
	}
	return nil
}

func (i *invariant) after(run *machine.Run) *smt.Term {
	if i.kept != nil {
		return i.kept(run)
	}
	return i.at(run.After, i.keys)
}

// expectsOverflow reports whether a rule warns of wrapping in a function where it may occur. Only
// invariants can rule that out.
func (a *analysis) expectsOverflow() bool {
	return !a.Unguided && slices.ContainsFunc(a.obligations, func(o *obligation) bool {
		return !a.isSettled(o) && o.entry != a.contract.Constructor && watches(o.check.Rule, "overflow") && len(a.liveWraps(o.scene.Run)) > 0
	})
}

func watches(rule *semantic.Rule, monitor string) bool {
	return slices.ContainsFunc(rule.Traps, func(trap semantic.Trap) bool { return trap.Watch == monitor })
}

// liveWraps returns a run's wraps that no later check plainly rules out.
func (a *analysis) liveWraps(run *machine.Run) []machine.Wrap {
	return slices.DeleteFunc(slices.Clone(run.Wraps), func(wrap machine.Wrap) bool { return a.And(run.OK, wrap.Cond) == a.False })
}

// prove keeps the guesses that the constructor establishes and that, all together, every function
// preserves. Earlier guesses that failed get another chance. It reports whether any was proved.
func (a *analysis) prove(guesses []*invariant) bool {
	if len(guesses) == 0 || a.opening.All || a.opening.Blank {
		return false
	}
	if guesses = a.survivors(guesses, a.deployment); len(guesses) == 0 {
		return false
	}
	guesses = append(guesses, a.unproved...)
	a.unproved = slices.Clone(guesses)
	for settled, i := 0, 0; settled < len(a.actions) && len(guesses) > 0; i++ {
		kept := a.survivors(guesses, a.RunOf(a.actions[i%len(a.actions)]))
		if settled++; len(kept) < len(guesses) {
			guesses, settled = kept, 0
		}
	}
	a.invariants = append(a.invariants, guesses...)
	a.unproved = slices.DeleteFunc(a.unproved, func(guess *invariant) bool { return slices.Contains(guesses, guess) })
	for _, proved := range guesses {
		a.result.CountsSlowly = a.result.CountsSlowly || proved.kept != nil
		if !slices.Contains(a.result.Invariants, proved.text) {
			a.result.Invariants = append(a.result.Invariants, proved.text)
		}
	}
	return len(guesses) > 0
}

func (a *analysis) survivors(guesses []*invariant, run *machine.Run) []*invariant {
	deploying := run == a.deployment
	broken := make([]*smt.Term, len(guesses))
	for i, guess := range guesses {
		if broken[i] = a.Not(guess.after(run)); deploying {
			continue
		}
		if before := guess.at(a.open, guess.keys); before == a.Not(broken[i]) {
			broken[i] = a.False
		} else {
			broken[i] = a.And(broken[i], before)
		}
	}
	known := slices.Concat(a.invariants, guesses)
	if deploying {
		known = nil
	}
	possible := a.sift(run.OK, broken, known)
	var kept []*invariant
	for i, guess := range guesses {
		if _, breaks := possible[broken[i]]; !breaks {
			kept = append(kept, guess)
		}
	}
	return kept
}
