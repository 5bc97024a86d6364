package verify

import (
	"slices"

	"symexplainer/pkg/report"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/symexec/machine"
)

func (r *replay) needs() report.Needs {
	switch {
	case r.witness.OddAnswers:
		return report.OutsideContract
	case r.witness.OddDeployment:
		return report.Deployment
	case r.needsPrivilege():
		return report.Privileged
	}
	return report.Anyone
}

// needsPrivilege replays the witness with its callers stripped of their offices, and reports
// whether that spoils it. Any token in use has been launched and has holders, so the set-up calls
// that only bring that about keep their callers' rights.
func (r *replay) needsPrivilege() bool {
	last := len(r.runs) - 1
	excused := make([]bool, len(r.runs))
	for step, run := range r.runs {
		excused[step] = step == 0 || step < last && r.handsOut(run)
		if !excused[step] && r.IsSpelledOut(run) == r.True {
			if excused[step] = r.onlyLaunches(step); !excused[step] {
				return true
			}
		}
	}
	for last > 0 {
		plain, shown := perform(r.witness, func(step int, tx *machine.Tx) {
			if !excused[step] {
				r.Disguise(tx)
			}
		})
		switch spoiler := len(plain.runs) - 1; {
		case shown:
			return false
		case spoiler == last:
			// A refusal that meets the owner before the launch meets every holder after it.
			return !r.isRefusal() || !r.isStandard(r.runs[last]) || !plain.IsGated(plain.runs[last], true)
		case excused[spoiler] || !r.onlyLaunches(spoiler):
			return true
		default:
			excused[spoiler] = true
		}
	}
	return false
}

func (r *replay) handsOut(run *machine.Run) bool {
	return r.Announces(r.witness.Rule.Pack, run) || slices.ContainsFunc(run.Writes, func(write machine.Write) bool {
		return len(write.Keys) > 0 && write.Field.Bits > 8 && r.Observes(write.Cell)
	})
}

func (r *replay) isStandard(run *machine.Run) bool {
	return slices.ContainsFunc(r.witness.Rule.Pack.Visible, func(decl *semantic.Decl) bool {
		return decl.Kind == semantic.Function && r.Entry(decl) == run.Tx.Entry
	})
}

func (r *replay) isRefusal() bool {
	return r.witness.Rule.Severity != "" && slices.ContainsFunc(r.witness.Case.Blame, func(blame semantic.Blame) bool { return blame.Kind == semantic.BlameRefusal })
}

// onlyLaunches reports whether, without a set-up call, tokens could not be handed out or one of the
// standard's functions would be shut.
func (r *replay) onlyLaunches(step int) bool {
	if step == len(r.runs)-1 {
		return false
	}
	shorter := *r.witness
	shorter.Txs = slices.Delete(slices.Clone(shorter.Txs), step, step+1)
	without, shown := perform(&shorter, func(int, *machine.Tx) {})
	spoiler := len(without.runs) // In the whole witness, which has one call more.
	switch spoiled := without.runs[spoiler-1]; {
	case shown:
		return true
	case spoiled.OK != r.False || spoiler <= step:
		return false
	case r.isStandard(spoiled):
		return without.IsGated(spoiled, false)
	}
	return spoiler < len(r.runs)-1 && (r.handsOut(r.runs[spoiler]) || r.onlyLaunches(spoiler))
}
