package symexec

import (
	"slices"
	"strings"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/symexec/judge"
	"symexplainer/pkg/symexec/machine"
)

// Witness is a sequence of calls from deployment, with values for all that is unknown in it.
type Witness struct {
	Rule   *semantic.Rule
	Case   *semantic.Case
	Target *semantic.Target
	// Txs start with the deployment, and end with the judged call.
	Txs   []*machine.Tx
	Model *smt.Model
	// Judge is the one that searched.
	Judge       *judge.Judge
	BehindProxy bool
	// OddDeployment and OddAnswers are set where usual constructor arguments, or usual answers from
	// other contracts, would not do.
	OddDeployment, OddAnswers bool
}

// The levels of the search. Each offers more set-up calls than the one before.
const (
	levelDeployed = iota
	levelHinted
	levelLight
	levelHeavy
	levelAgain
	allLevels

	shallowLevels = levelLight
)

const (
	// heavyTerms is the size of a run's condition from which it is offered late.
	heavyTerms = 120
	// hugeTerms is the size from which it is not offered at all.
	hugeTerms = 6000
	// searchPatience is how many queries of a contract's search may run out of effort.
	searchPatience = 6
)

// search is the way from deployment to the suspicions.
type search struct {
	timelines [allLevels]*timeline
	gaveUp    int
}

func (a *analysis) searchTo(levels int) {
	for level := range levels {
		open := slices.DeleteFunc(a.suspected(), func(o *obligation) bool {
			return o.triedLevels > level || level > levelDeployed && o.entry == a.contract.Constructor
		})
		if len(open) == 0 || a.ctx.Err() != nil {
			continue
		}
		t := a.timelineAt(level, open)
		for _, group := range byEntry(open) {
			if t != nil && a.gaveUp < searchPatience {
				a.pursue(t, group)
			}
			for _, o := range group {
				o.triedLevels = level + 1
			}
		}
	}
}

// timelineAt returns nil for a level that adds nothing.
func (a *analysis) timelineAt(level int, open []*obligation) *timeline {
	if a.timelines[level] != nil {
		return a.timelines[level]
	}
	var t *timeline
	switch level {
	case levelDeployed:
		t = a.deploy(nil)
	case levelHinted:
		if hinted := a.hinted(open); len(hinted) > 0 {
			t = a.timelineAt(levelDeployed, open).round(hinted)
		}
	case levelLight:
		t = a.timelineAt(levelDeployed, open).round(a.setUps(heavyTerms))
	case levelHeavy:
		t = a.timelineAt(levelLight, open).round(a.setUps(hugeTerms))
	default:
		t = a.timelineAt(levelHeavy, open).round(a.setUps(hugeTerms))
	}
	a.timelines[level] = t
	return t
}

// hinted returns the set-up calls that the open rules' misuse patterns name.
func (a *analysis) hinted(open []*obligation) (entries []*ir.Entry) {
	for _, o := range open {
		for _, misuse := range o.check.Rule.Misuses {
			for _, decl := range misuse.After {
				if entry := a.judge.Entry(decl); entry != nil && !a.Unguided && !slices.Contains(entries, entry) {
					entries = append(entries, entry)
				}
			}
		}
	}
	return entries
}

// setUps returns the entries that can change state and are below a size. Those that can run
// right after deployment come first, since the others may need them.
func (a *analysis) setUps(size int) []*ir.Entry {
	var ready, waiting []*ir.Entry
	start := a.timelines[levelDeployed].later()
	for _, entry := range a.actions {
		run := a.runOf(entry)
		terms := []*smt.Term{run.OK}
		for _, write := range run.Writes {
			terms = append(terms, write.Value)
		}
		switch {
		case run.OK == a.False || len(run.Writes) == 0 || len(a.Find(func(t *smt.Term) bool { return !t.IsConst() }, terms...)) > size:
		case start.call(callLabel, entry).OK == a.False:
			waiting = append(waiting, entry)
		default:
			ready = append(ready, entry)
		}
	}
	return append(ready, waiting...)
}

// quarry is an obligation on one timeline.
type quarry struct {
	*obligation
	on    *timeline
	run   *machine.Run
	scene *judge.Scene
	goal  *smt.Term
}

func (t *timeline) aim(o *obligation, run *machine.Run, possible *smt.Term) quarry {
	scene := t.Consider(o.scene.Case, o.target, run)
	return quarry{o, t, run, scene, t.And(possible, scene.Broken, scene.Followed())}
}

// pursue looks for witnesses of some obligations of one entry.
func (a *analysis) pursue(t *timeline, group []*obligation) {
	run, possible := t.judged(group[0].entry)
	var open []quarry
	for _, o := range group {
		if q := t.aim(o, run, possible); q.goal != a.False {
			open = append(open, q)
		}
	}
	for {
		stillOpen := a.suspected()
		open = slices.DeleteFunc(open, func(q quarry) bool { return !slices.Contains(stillOpen, q.obligation) })
		if len(open) == 0 {
			return
		}
		model := a.solveAny(open)
		if model == nil {
			return
		}
		open = slices.DeleteFunc(open, func(q quarry) bool {
			reached := model.Holds(q.goal)
			if reached && q.check.Verdict != Violated && !a.confirm(q, model) {
				a.retryWithLengths(q, model)
			}
			return reached
		})
	}
}

func (a *analysis) solveAny(open []quarry) *smt.Model {
	goals := make([]*smt.Term, len(open))
	for i, q := range open {
		goals[i] = q.goal
	}
	result := a.solver.Solve(a.Or(goals...), searchEffort)
	if result.Status != smt.Unknown {
		return result.Model
	}
	a.gaveUp++
	for _, q := range open {
		for _, hint := range q.scene.Case.Hints {
			if a.Unguided {
				break
			}
			if result := a.solver.Solve(a.And(q.goal, q.scene.Holds(hint)), searchEffort); result.Status == smt.Sat {
				return result.Model
			}
		}
	}
	return nil
}

func (a *analysis) confirm(q quarry, model *smt.Model) bool {
	witness := &Witness{Rule: q.check.Rule, Case: q.scene.Case, Target: q.target, Judge: q.on.Judge, BehindProxy: a.result.BehindProxy}
	a.polish(q, model, witness)
	witness.Txs = []*machine.Tx{q.on.deployment.Tx}
	if q.run != q.on.deployment {
		for _, s := range q.on.steps {
			if witness.Model.Holds(s.taken) {
				witness.Txs = append(witness.Txs, s.tx)
			}
		}
		witness.Txs = append(witness.Txs, q.run.Tx)
	}
	if !a.Confirm(witness) {
		return false
	}
	q.check.Verdict, q.check.Witness = Violated, witness
	return true
}

// retryWithLengths searches again with each string as long as a model has it. Hashes and copies of
// strings, which were left open, are then exact.
func (a *analysis) retryWithLengths(q quarry, model *smt.Model) {
	lengths := map[string]int64{}
	for _, t := range a.Find(isUnknown, q.goal) {
		if strings.HasSuffix(t.Name, machine.LengthSuffix) {
			lengths[t.Name] = model.Value(t).Int64()
		}
	}
	if len(lengths) == 0 {
		return
	}
	t := a.deploy(lengths)
	for _, s := range q.on.steps {
		if model.Holds(s.taken) {
			t = t.later()
			t.offer(s.tx.Label, s.tx.Entry)
		}
	}
	run, possible := t.judged(q.entry)
	fixed := t.aim(q.obligation, run, possible)
	if result := a.solver.Solve(fixed.goal, searchEffort); result.Status == smt.Sat {
		a.confirm(fixed, result.Model)
	}
}
