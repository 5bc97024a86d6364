package verify

import (
	"math/big"
	"slices"

	"symexplainer/pkg/report"
	"symexplainer/pkg/smt"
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
	holdsOffice := false
	for step, run := range r.runs {
		if !matters(step) {
			continue
		}
		if !machine.IsNickname(run.Tx.Caller.Value) {
			// The caller could not be renamed, so the code names it.
			return true
		}
		holdsOffice = holdsOffice || slices.ContainsFunc(run.Reads, func(read machine.Read) bool {
			return r.isOffice(read, r.Read(run.Before, read.Access), run.Tx)
		})
	}
	return holdsOffice && perform(r.witness, func(step int, tx *machine.Tx) {
		if matters(step) {
			tx.Intercept = func(read machine.Read, stored *smt.Term) *smt.Term {
				switch {
				case !r.isOffice(read, stored, tx):
					return stored
				case len(read.Keys) == 0:
					return r.Const(new(big.Int).Sub(stored.Value, smt.Pow2(0)))
				}
				return r.Zero
			}
		}
	}) == nil
}

// isOffice reports whether a stored value singles out the caller: a variable that holds its
// address, or a flag that it has and that no other account gave it.
func (r *replay) isOffice(read machine.Read, stored *smt.Term, tx *machine.Tx) bool {
	if len(read.Keys) == 0 {
		return stored == tx.Caller || stored == tx.Origin
	}
	isOther := func(key *smt.Term) bool { return key != tx.Caller && isAccount(key) }
	return stored == r.One && read.Field.Bits == 8 && slices.Contains(read.Keys, tx.Caller) && !slices.ContainsFunc(read.Keys, isOther)
}
