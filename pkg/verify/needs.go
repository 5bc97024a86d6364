package verify

import (
	"symexplainer/pkg/report"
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
// whether that spoils it. A set-up call that hands out tokens keeps its caller's rights: any token
// has holders.
func (r *replay) needsPrivilege() bool {
	last := len(r.runs) - 1
	matters := func(step int) bool {
		return step > 0 && (step == last || !r.Announces(r.witness.Rule.Pack, r.runs[step]))
	}
	for step, run := range r.runs {
		if matters(step) && r.IsSpelledOut(run) == r.True {
			return true
		}
	}
	return last > 0 && perform(r.witness, func(step int, tx *machine.Tx) {
		if matters(step) {
			r.Disguise(tx)
		}
	}) == nil
}
