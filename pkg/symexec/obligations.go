package symexec

import (
	"fmt"
	"slices"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/symexec/judge"
	"symexplainer/pkg/symexec/machine"
)

// obligation is one case of a rule against one entry. A check has one or more.
type obligation struct {
	check  *Check
	target *semantic.Target
	entry  *ir.Entry
	scene  *judge.Scene
	// goal is true in the states and calls that break the case. It is false once that is refuted.
	goal *smt.Term
	// model satisfies goal, if the solver found one.
	model *smt.Model
	// quarries are its goals on the timelines.
	quarries map[*timeline]*quarry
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
				if check, found := checkOf(rule, decl.Name), a.checkDeclaration(rule, decl); found.Verdict > check.Verdict {
					*check = *found
				}
			}
			for _, c := range rule.Cases {
				a.eachTarget(c, func(target *semantic.Target, entry *ir.Entry) {
					o := &obligation{check: checkOf(rule, entry.Name), target: target, entry: entry, scene: a.judge.Consider(c, target, a.RunOf(entry))}
					if o.goal = o.scene.Broken; o.goal != a.False {
						o.goal = a.And(o.goal, o.scene.Followed())
					}
					a.obligations = append(a.obligations, o)
				})
			}
		}
	}
}

func (a *analysis) eachTarget(c *semantic.Case, visit func(*semantic.Target, *ir.Entry)) {
	for _, target := range c.On {
		if entry := a.judge.Entry(target.Decl); entry != nil {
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
	return o.goal == a.False || o.check.Verdict == Violated || a.shown[o.check.Rule.ID]
}

func (a *analysis) suspectedOf(traits bool) []*obligation {
	return slices.DeleteFunc(a.suspected(), func(o *obligation) bool { return isTrait(o.check.Rule) != traits })
}

// byEntry groups obligations, keeping their order.
func byEntry(obligations []*obligation) (groups [][]*obligation) {
	index := map[*ir.Entry]int{}
	for _, o := range obligations {
		if _, seen := index[o.entry]; !seen {
			index[o.entry], groups = len(groups), append(groups, nil)
		}
		groups[index[o.entry]] = append(groups[index[o.entry]], o)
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

func (a *analysis) refute(groups [][]*obligation, effort smt.Effort) {
	for _, group := range groups {
		possible := a.sift(a.True, goalsOf(group), a.invariants, effort)
		for _, o := range group {
			var may bool
			if o.model, may = possible[o.goal]; !may {
				o.goal = a.False
			}
		}
	}
}

// findTraits searches first for the traits that plainly can occur, and asks Z3 once about the rest.
func (a *analysis) findTraits() {
	open := a.suspectedOf(true)
	for _, o := range open {
		o.model = a.solver.Guess(a.informed(o.goal, a.invariants), 2*quickGuess)
	}
	a.searchShallow(slices.DeleteFunc(slices.Clone(open), func(o *obligation) bool { return o.model == nil }))
	rest := slices.DeleteFunc(a.suspectedOf(true), func(o *obligation) bool { return o.model != nil })
	if a.solver.Refute(a.informed(a.Or(goalsOf(rest)...), a.invariants), traitEffort).Status == smt.Unsat {
		for _, o := range rest {
			o.goal = a.False
		}
	} else {
		a.searchShallow(rest)
	}
	if open := a.suspectedOf(true); len(open) > 0 {
		a.guessAt(open, levelHeavy, false, traitSteps/max(2, len(open)))
	}
}

// conclude gives each check the worst verdict of its obligations.
func (a *analysis) conclude() {
	for _, o := range a.suspected() {
		if isTrait(o.check.Rule) && !slices.ContainsFunc(a.result.Traits, func(c *Check) bool { return c.Rule == o.check.Rule }) {
			a.result.Traits = append(a.result.Traits, o.check)
			if o.check.Verdict = Undecided; o.model != nil {
				o.check.Suspicion = &Suspicion{o.scene, o.model}
			}
		}
	}
	for _, o := range a.obligations {
		switch {
		case isTrait(o.check.Rule):
			if o.check.Verdict == Violated && !slices.Contains(a.result.Traits, o.check) {
				a.result.Traits = append(a.result.Traits, o.check)
			}
		case o.check.Verdict < Undecided || o.check.Verdict == Undecided && o.check.Suspicion == nil && o.model != nil:
			a.settle(o)
		}
		if o.target != nil && !o.target.Decl.View && !slices.Contains(a.result.Idle, o.entry) && a.IsIdle(o.entry) {
			a.result.Idle = append(a.result.Idle, o.entry)
		}
	}
	for _, entry := range a.actions {
		a.result.Delegates = a.result.Delegates || a.firstGap(a.RunOf(entry), machine.Delegated) != nil
	}
}

// IsIdle implements [judge.Prover].
func (a *analysis) IsIdle(entry *ir.Entry) bool {
	run := a.RunOf(entry)
	return len(run.Cuts) == 0 && !a.reachable(run.OK)
}

func (a *analysis) settle(o *obligation) {
	check, run := o.check, o.scene.Run
	lower := func(verdict Verdict, span source.Span, reason string) {
		if verdict > check.Verdict || check.Suspicion != nil {
			check.Verdict, check.Span, check.Reason = verdict, span, reason
		}
	}
	cuts := run.Cuts
	if o.scene.Broken != a.False {
		cuts = slices.Concat(cuts, o.scene.Cuts)
	}
	switch {
	case a.deployment.OK == a.False && len(a.deployment.Cuts) == 0:
		lower(Undecided, a.contract.Constructor.Span, "the constructor always reverts")
		return
	case o.goal != a.False && o.model != nil:
		check.Suspicion = &Suspicion{o.scene, o.model}
		lower(Undecided, o.entry.Span, "some state breaks the rule, but no calls were found that lead to one")
		return
	case o.goal != a.False && a.ctx.Err() != nil:
		lower(Undecided, o.entry.Span, "time ran out")
	case o.goal != a.False:
		lower(Undecided, o.entry.Span, "the solver gave up")
	}
	for i, cut := range cuts {
		switch cut.Kind {
		case machine.Bounded:
			lower(Bounded, cut.Span, fmt.Sprintf("up to %d %s", machine.Bound, cut.Reason))
		case machine.Unmodelled, machine.Delegated:
			matters := cut.Guard
			if i >= len(run.Cuts) {
				matters = a.And(matters, o.scene.Broken)
			}
			if check.Verdict < Undecided && a.reachable(matters) {
				lower(Undecided, cut.Span, cut.Reason)
			}
		}
	}
}
