package symexec

import (
	"slices"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/symexec/machine"
)

// findTraits searches first for the traits that plainly can occur, and asks Z3 once about each other one.
func (a *analysis) findTraits() {
	a.findDelegation()
	a.setScenes(true)
	var plain, rest []*obligation
	for _, o := range a.suspectedOf(true) {
		if o.model = a.solver.Guess(a.informed(o.goal, a.invariants), 2*quickGuess); o.model != nil {
			plain = append(plain, o)
		} else {
			rest = append(rest, o)
		}
	}
	a.searchShallow(firstFew(plain))
	for _, group := range byTrait(slices.DeleteFunc(rest, a.isSettled)) {
		isOpen := func(o *obligation) bool { return o.check.Rule == group[0].check.Rule }
		if !slices.ContainsFunc(plain, isOpen) && a.rulesOutTrait(a.Or(goalsOf(group)...)) {
			for _, o := range group {
				o.goal = a.False
			}
		} else {
			a.searchShallow(firstFew(group))
		}
	}
	for _, group := range byTrait(a.suspectedOf(true)) {
		group = firstFew(group)
		a.guessAt(group, levelHeavy, false, traitSteps/len(group))
	}
}

func byTrait(obligations []*obligation) [][]*obligation {
	return groupBy(obligations, func(o *obligation) *semantic.Rule { return o.check.Rule })
}

// firstFew keeps a few obligations of each trait, since one witness is enough.
func firstFew(obligations []*obligation) []*obligation {
	const few = 6
	counts := map[string]int{}
	return slices.DeleteFunc(slices.Clone(obligations), func(o *obligation) bool {
		counts[o.check.Rule.ID]++
		return counts[o.check.Rule.ID] > few
	})
}

func (a *analysis) rulesOutTrait(goal *smt.Term) bool {
	return a.Count(goal) <= largestTraitQuery && a.solver.Refute(a.informed(goal, a.invariants), traitEffort).Status == smt.Unsat
}

const largestTraitQuery = 1200

// listTrait adds a trait to the result if it was shown, or is still suspected.
func (a *analysis) listTrait(o *obligation) {
	listed := slices.ContainsFunc(a.result.Traits, func(c *Check) bool { return c.Rule.ID == o.check.Rule.ID })
	if listed || o.check.Witness == nil && (a.shown[o.check.Rule.ID] || o.goal == a.False) {
		return
	}
	o.check.worsen(Undecided, o.entry.Span, "")
	if o.model != nil {
		o.check.Suspicion = &Suspicion{o.scene, o.model}
	}
	a.result.Traits = append(a.result.Traits, o.check)
}

func (a *analysis) findDelegation() {
	for _, entry := range a.actions {
		cut := a.firstGap(a.RunOf(entry), machine.Delegated)
		if cut == nil {
			continue
		}
		tx := a.NewTx(callLabel, entry)
		a.judge.Disguise(tx)
		a.result.Delegation = &Delegation{entry, cut.Span, a.firstGap(a.Execute(a.open, tx), machine.Delegated) == nil}
		return
	}
}
