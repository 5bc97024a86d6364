package symexec

import (
	"fmt"
	"slices"

	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/symexec/machine"
)

// settleAll gives each check the worst verdict of its obligations.
func (a *analysis) settleAll() {
	for _, o := range a.obligations {
		if !isTrait(o.check.Rule) {
			a.settle(o)
		}
	}
	for _, o := range a.obligations {
		if o.target != nil && !o.target.Decl.View && !slices.Contains(a.result.Idle, o.entry) && a.IsIdle(o.entry) {
			a.result.Idle = append(a.result.Idle, o.entry)
		}
	}
}

// conclude settles what an interruption left open, and the declarations.
func (a *analysis) conclude() {
	for _, o := range a.obligations {
		switch {
		case isTrait(o.check.Rule):
			a.listTrait(o)
		case o.settled:
		case o.scene == nil:
			o.check.worsen(Undecided, o.entry.Span, a.interrupted)
		default:
			a.settle(o)
		}
	}
	for _, d := range a.declarations {
		if found := a.checkDeclaration(d.check.Rule, d.want); found.Verdict > d.check.Verdict {
			*d.check = *found
		}
	}
}

func (c *Check) worsen(verdict Verdict, span source.Span, reason string) {
	if verdict > c.Verdict {
		c.Verdict, c.Span, c.Reason = verdict, span, reason
	}
}

// IsIdle implements [judge.Prover].
func (a *analysis) IsIdle(entry *ir.Entry) bool {
	run := a.RunOf(entry)
	return len(run.Cuts) == 0 && !a.reachable(run.OK)
}

func (a *analysis) settle(o *obligation) {
	check := o.check
	switch {
	case check.Verdict == Violated:
	case a.deployment.OK == a.False && len(a.deployment.Cuts) == 0:
		check.worsen(Undecided, a.contract.Constructor.Span, "the constructor always reverts")
	case o.goal == a.False:
		a.settleCuts(o)
	case a.interrupted != "":
		check.worsen(Undecided, o.entry.Span, a.interrupted)
	default:
		// A gap in what was followed explains more than the suspicion that it causes.
		a.settleCuts(o)
		switch {
		case a.gap != nil:
			check.worsen(Undecided, a.gap.Span, "the state is not known, because another function could not be followed: "+a.gap.Reason)
		case o.model == nil:
			check.worsen(Undecided, o.entry.Span, "the solver gave up")
		default:
			check.worsen(Undecided, o.entry.Span, "some state breaks the rule, but no calls were found that lead to one")
		}
		if o.model != nil && check.Suspicion == nil {
			check.Suspicion = &Suspicion{o.scene, o.model}
		}
	}
	o.settled = true
}

func (a *analysis) settleCuts(o *obligation) {
	run, cuts := o.scene.Run, o.scene.Run.Cuts
	if o.scene.Broken != a.False {
		cuts = slices.Concat(cuts, o.scene.Cuts)
	}
	for i, cut := range cuts {
		switch cut.Kind {
		case machine.Bounded:
			if o.check.Verdict < Bounded {
				o.check.worsen(Bounded, cut.Span, fmt.Sprintf("up to %d %s", machine.Bound, cut.Reason))
			}
		case machine.Unmodelled, machine.Delegated:
			matters := cut.Guard
			if i >= len(run.Cuts) {
				matters = a.And(matters, o.scene.Broken)
			}
			if o.check.Verdict < Undecided && a.reachable(matters) {
				o.check.worsen(Undecided, cut.Span, cut.Reason)
			}
		}
	}
}
