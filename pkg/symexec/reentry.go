package symexec

import (
	"slices"

	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/symexec/machine"
)

// The search for callbacks ends after so many steps of guessing, or once there are so many terms.
const reentrySteps, reentryTerms = 20_000, 60_000

// findCallbacks looks for a rule that holds, and yet breaks where a called contract calls back
// once: in the outer call as a whole, or in the inner one from the state in which it is made.
func (a *analysis) findCallbacks() {
	limit := a.solver.Guessed + reentrySteps
	for _, outer := range a.actions {
		exposed := a.exposedCells(a.RunOf(outer))
		for _, inner := range a.actions {
			touches := slices.ContainsFunc(a.RunOf(inner).Writes, func(write machine.Write) bool { return slices.Contains(exposed, write.Cell) })
			if touches && a.solver.Guessed < limit && a.Size() < reentryTerms && a.result.Reentry == nil {
				a.reenter(outer, inner)
			}
		}
	}
}

// exposedCells returns the cells that a run writes after an outside call on the strength of what it
// read before: without reading them again, or with arithmetic that only an earlier check keeps
// from wrapping. Where there are none, a callback is no different from a call before or after.
func (a *analysis) exposedCells(run *machine.Run) (cells []machine.Cell) {
	for _, effect := range run.Effects {
		call := effect.Call
		if call == nil || call.ReadOnly || call.Inside {
			continue
		}
		for _, write := range run.Writes {
			if write.Reads < call.Reads || !write.IsState(a.Token) || write.Field.Bits <= 8 || !a.judge.Observes(write.Cell) || slices.Contains(cells, write.Cell) {
				continue
			}
			reads := func(read machine.Read) bool { return read.Cell == write.Cell }
			stale := !slices.ContainsFunc(run.Reads[call.Reads:write.Reads], reads)
			unchecked := slices.ContainsFunc(run.Unchecked, func(at machine.Site) bool { return at.Span == write.Site.Span })
			if (stale || unchecked) && slices.ContainsFunc(run.Reads[:call.Reads], reads) && a.Read(call.World, write.Access) != a.Read(run.After, write.Access) {
				cells = append(cells, write.Cell)
			}
		}
	}
	return cells
}

func (a *analysis) reenter(outer, inner *ir.Entry) {
	t := a.timelineAt(course{levelHeavy, true}).later()
	tx := t.newTx(callLabel, outer)
	tx.Callback = t.newTx("back", inner)
	run := t.Execute(t.world, tx)
	possible := t.And(t.deployment.OK, t.isLegal(t.deployment), t.isLegal(run), run.OK)
	for _, callback := range run.Callbacks {
		for _, o := range a.obligations {
			if o.goal != a.False || o.check.Verdict > Bounded || isTrait(o.check.Rule) {
				continue
			}
			for _, judged := range []*machine.Run{run, callback} {
				if o.entry != judged.Tx.Entry || judged == run && o.target != nil {
					continue
				}
				scene := t.Consider(o.of, o.target, judged)
				q := &quarry{o, t, run, scene, t.And(possible, callback.Reached, scene.Broken, scene.Followed())}
				if model := a.solver.Guess(q.goal, plainGuess); model != nil {
					witness := a.witness(q, model)
					if witness.JudgesCallback = judged != run; a.replays(witness) {
						a.result.Reentry = witness
						return
					}
				}
			}
		}
	}
}
