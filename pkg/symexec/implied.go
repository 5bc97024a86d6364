package symexec

import (
	"slices"

	"symexplainer/pkg/smt"
)

// dropImplied takes the invariants that plainly follow from another off the result's list.
func (a *analysis) dropImplied() {
	var listed []*invariant
	general := map[*invariant]*smt.Term{}
	for _, proved := range a.invariants {
		general[proved] = proved.at(a.open, proved.keys)
		if !slices.ContainsFunc(listed, func(other *invariant) bool { return a.plainlyImplies(general[other], general[proved]) }) {
			listed = slices.DeleteFunc(listed, func(other *invariant) bool { return a.plainlyImplies(general[proved], general[other]) })
			listed = append(listed, proved)
		}
	}
	a.result.Invariants = slices.DeleteFunc(a.result.Invariants, func(text string) bool {
		return !slices.ContainsFunc(listed, func(kept *invariant) bool { return kept.text == text })
	})
}

// plainlyImplies asks only the simplifier.
func (a *analysis) plainlyImplies(strong, weak *smt.Term) bool {
	if a.And(strong, a.Not(weak)) == a.False {
		return true
	}
	return strong.Op == smt.OpEq && slices.ContainsFunc(a.Find(isUnknown, strong), func(unknown *smt.Term) bool {
		value := a.SolveFor(unknown, strong)
		return value != nil && a.Substitute(map[*smt.Term]*smt.Term{unknown: value}).Apply(weak) == a.True
	})
}
