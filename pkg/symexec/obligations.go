package symexec

import (
	"slices"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/symexec/judge"
	"symexplainer/pkg/symexec/machine"
)

// obligation is one case of a rule against one entry. A check has one or more.
type obligation struct {
	check  *Check
	of     *semantic.Case
	target *semantic.Target
	entry  *ir.Entry
	scene  *judge.Scene
	// goal is true in the states and calls that break the case. It is false once that is refuted.
	goal *smt.Term
	// model satisfies goal, if the solver found one.
	model *smt.Model
	// settled is set once it has had its say in its check's verdict.
	settled bool
	// quarries are its goals on the timelines.
	quarries map[*machine.Run]*quarry
}

func isTrait(rule *semantic.Rule) bool { return rule.Severity == "" }

func (a *analysis) listObligations() {
	type key struct {
		rule     *semantic.Rule
		function string
	}
	checks := map[key]*Check{}
	checkOf := func(rule *semantic.Rule, function string) *Check {
		if checks[key{rule, function}] == nil {
			checks[key{rule, function}] = &Check{Rule: rule, Function: function}
			if !isTrait(rule) {
				a.result.Checks = append(a.result.Checks, checks[key{rule, function}])
			}
		}
		return checks[key{rule, function}]
	}
	for _, pack := range a.packs {
		for _, rule := range slices.Concat(pack.Rules, pack.Traits) {
			for _, decl := range rule.Declares {
				a.declarations = append(a.declarations, declaration{checkOf(rule, decl.Name), decl})
			}
			for _, c := range rule.Cases {
				a.eachTarget(c, func(target *semantic.Target, entry *ir.Entry) {
					a.obligations = append(a.obligations, &obligation{check: checkOf(rule, entry.Name), of: c, target: target, entry: entry})
				})
			}
		}
	}
}

// setScenes evaluates the cases of the rules, or else the traits, on the runs from any state.
func (a *analysis) setScenes(traits bool) {
	for _, o := range a.obligations {
		if isTrait(o.check.Rule) != traits {
			continue
		}
		scene := a.judge.Consider(o.of, o.target, a.RunOf(o.entry))
		goal := scene.Broken
		if goal != a.False {
			goal = a.And(goal, scene.Followed())
		}
		o.scene, o.goal = scene, goal
	}
}

func (a *analysis) eachTarget(c *semantic.Case, visit func(*semantic.Target, *ir.Entry)) {
	for _, target := range c.On {
		if entry := judge.EntryFor(a.contract, target.Decl); entry != nil {
			visit(target, entry)
		}
	}
	if len(c.On) > 0 {
		return
	}
	for _, entry := range a.contract.AllEntries() {
		if (entry == a.contract.Constructor || slices.Contains(a.actions, entry)) && !slices.Contains(c.Except, entry.Name) {
			visit(nil, entry)
		}
	}
}

// suspected returns the obligations that are neither refuted nor settled by a witness.
func (a *analysis) suspected() []*obligation {
	return slices.DeleteFunc(slices.Clone(a.obligations), a.isSettled)
}

func (a *analysis) isSettled(o *obligation) bool {
	return o.scene == nil || o.goal == a.False || o.check.Verdict == Violated || a.shown[o.check.Rule.ID]
}

func (a *analysis) suspectedOf(traits bool) []*obligation {
	return slices.DeleteFunc(a.suspected(), func(o *obligation) bool { return isTrait(o.check.Rule) != traits })
}

func byEntry(obligations []*obligation) [][]*obligation {
	return groupBy(obligations, func(o *obligation) *ir.Entry { return o.entry })
}

// groupBy keeps the obligations' order.
func groupBy[Key comparable](obligations []*obligation, keyOf func(*obligation) Key) (groups [][]*obligation) {
	index := map[Key]int{}
	for _, o := range obligations {
		key := keyOf(o)
		if _, seen := index[key]; !seen {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], o)
	}
	return groups
}

func goalsOf(obligations []*obligation) []*smt.Term {
	goals := make([]*smt.Term, len(obligations))
	for i, o := range obligations {
		goals[i] = o.goal
	}
	return goals
}

// refute clears the suspected rules that no state breaks, with one query for each function.
func (a *analysis) refute() {
	for _, group := range byEntry(a.suspectedOf(false)) {
		possible := a.sift(a.True, goalsOf(group), a.invariants)
		for _, o := range group {
			var may bool
			if o.model, may = possible[o.goal]; !may {
				o.goal = a.False
			}
		}
	}
}
