package symexec

import (
	"cmp"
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
	// JudgesCallback is set where the case is about the last call's callback.
	JudgesCallback bool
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
)

const (
	// heavyTerms is the size of a run's condition from which it is offered late.
	heavyTerms = 120
	// hugeTerms is the size from which it is not offered at all.
	hugeTerms = 2500
	// deepSteps is what the open obligations share on one deep level, and traitSteps is for one trait.
	deepSteps, traitSteps = 40_000, 5000
	// solvedTerms is the size of all the goals that Z3 is asked to reach.
	solvedTerms = 3000
	// smallGoal is the size up to which Z3 is asked before a long guess.
	smallGoal = 250
)

// course picks a timeline. Few violations need arithmetic to wrap, and all terms are much plainer
// where it does not.
type course struct {
	level int
	wraps bool
}

// search is the way from deployment to the suspicions.
type search struct {
	timelines map[course]*timeline
	// reached has the last model, with set-up calls, that led to each entry.
	reached map[*ir.Entry]*smt.Model
	// broken has the last such model for each case.
	broken map[*semantic.Case]precedent
	// solved has what Z3 said of goals.
	solved map[*smt.Term]smt.Result
	// shown are the traits that have a witness. One is enough.
	shown map[string]bool
}

// eachQuarry visits some obligations on one level, for as long as they are open.
func (a *analysis) eachQuarry(open []*obligation, level int, thorough bool, visit func(*quarry)) {
	for _, o := range open {
		c := course{level: level}
		if o.entry == a.contract.Constructor {
			if c.level = levelDeployed; level != levelDeployed && !thorough {
				continue
			}
		}
		for _, c.wraps = range a.arithmeticFor(o, thorough) {
			if a.ctx.Err() != nil || a.isSettled(o) {
				break
			}
			for _, relayed := range a.relayedFor(o, c.level) {
				if a.isSettled(o) || a.Size() > termBudget(o) && c.level > levelLight || a.timelineAt(c) == nil {
					break
				}
				if q := a.timelineAt(c).aim(o, relayed); q.goal != a.False {
					visit(q)
				}
			}
		}
	}
}

// relayedFor returns the calls to try through a function that relays any: those that break the same
// rule when made directly. Nil stands for any call, which is too wide a goal for the deep levels.
func (a *analysis) relayedFor(o *obligation, level int) (entries []*ir.Entry) {
	const most = 4
	if !o.scene.Run.Relays {
		return []*ir.Entry{nil}
	}
	for _, other := range a.obligations {
		if w := other.check.Witness; w != nil && w.Case == o.of && w.Txs[len(w.Txs)-1].Entry == other.entry && slices.Contains(a.contract.Entries, other.entry) &&
			!slices.Contains(entries, other.entry) {
			entries = append(entries, other.entry)
		}
	}
	slices.SortStableFunc(entries, func(x, y *ir.Entry) int { return cmp.Compare(slices.Index(a.actions, x), slices.Index(a.actions, y)) })
	if entries = entries[:min(len(entries), most)]; level == levelDeployed {
		entries = append(entries, nil)
	}
	return entries
}

// termBudget is the number of terms past which no new deep goal is built for an obligation.
func termBudget(o *obligation) int {
	if isTrait(o.check.Rule) {
		return 60_000
	}
	return 150_000
}

func (a *analysis) guessAt(open []*obligation, level int, thorough bool, steps int) {
	a.eachQuarry(open, level, thorough, func(q *quarry) {
		budget := steps
		if thorough {
			// Z3 settles a small goal for less than a long guess costs.
			if a.Count(q.goal) <= smallGoal && a.solveOnce(q) != smt.Unknown {
				return
			}
			budget = max(plainGuess, steps/len(a.arithmeticFor(q.obligation, true)))
		}
		if model := a.guess(q, budget); model != nil {
			a.pursue(q, model)
		}
	})
}

// searchShallow finds the violations that take few set-up calls, which are nearly all.
func (a *analysis) searchShallow(open []*obligation) {
	for level, steps := range []int{levelDeployed: quickGuess, levelHinted: 2 * quickGuess, levelLight: plainGuess, levelHeavy: plainGuess} {
		a.guessAt(open, level, false, steps)
	}
}

// searchDeep shares a budget among what is still suspected, and then asks Z3.
func (a *analysis) searchDeep() {
	for _, level := range []int{levelLight, levelHeavy, levelAgain} {
		// Where not even a state was found that breaks a rule, the longer ways to one are hopeless.
		open := slices.DeleteFunc(a.suspectedOf(false), func(o *obligation) bool { return o.model == nil && level > levelLight })
		if len(open) > 0 {
			a.guessAt(open, level, true, max(plainGuess, min(longGuess, deepSteps/len(open))))
		}
	}
	a.solveSmallest()
}

// solveSmallest gives Z3 the smallest goals that are left, up to a total size.
func (a *analysis) solveSmallest() {
	var quarries []*quarry
	sizes := map[*quarry]int{}
	for _, level := range []int{levelDeployed, levelLight, levelHeavy} {
		a.eachQuarry(a.suspectedOf(false), level, true, func(q *quarry) {
			if !slices.ContainsFunc(quarries, func(other *quarry) bool { return other.goal == q.goal }) {
				quarries, sizes[q] = append(quarries, q), a.Count(q.goal)
			}
		})
	}
	slices.SortStableFunc(quarries, func(x, y *quarry) int { return cmp.Compare(sizes[x], sizes[y]) })
	left := solvedTerms
	for _, q := range quarries {
		if result, asked := a.solved[q.goal]; asked && result.Status != smt.Sat || a.isSettled(q.obligation) || sizes[q] > left {
			continue
		}
		if left -= sizes[q]; a.solveOnce(q) == smt.Unknown {
			left -= solvedTerms / 3
		}
	}
}

// solveOnce asks Z3 to reach a goal. A model that does not replay counts as no answer.
func (a *analysis) solveOnce(q *quarry) smt.Status {
	result, asked := a.solved[q.goal]
	if !asked {
		result = a.solver.Solve(q.goal, searchEffort)
		a.solved[q.goal] = result
	}
	if result.Status == smt.Sat {
		if a.pursue(q, result.Model); !a.isSettled(q.obligation) {
			return smt.Unknown
		}
	}
	return result.Status
}

// arithmeticFor says whether to let arithmetic wrap in the search for an obligation.
func (a *analysis) arithmeticFor(o *obligation, thorough bool) []bool {
	mayWrap := func(entry *ir.Entry) bool { return len(a.liveWraps(a.RunOf(entry))) > 0 }
	switch {
	case a.Unguided:
		return []bool{true}
	case isTrait(o.check.Rule) || !mayWrap(a.contract.Constructor) && !mayWrap(o.entry) && !slices.ContainsFunc(a.actions, mayWrap):
		return []bool{false}
	case thorough || watches(o.check.Rule, "overflow") && mayWrap(o.entry):
		return []bool{false, true}
	}
	return []bool{false}
}

func (a *analysis) pursue(q *quarry, model *smt.Model) {
	if q.scene.Measure() != nil {
		q, model = a.heighten(q, model)
	}
	if !a.confirm(q, model) {
		a.retryExactly(q, model)
	}
}

// timelineAt returns nil for a level that adds nothing.
func (a *analysis) timelineAt(c course) *timeline {
	if t, made := a.timelines[c]; made {
		return t
	}
	at := func(level int) *timeline { return a.timelineAt(course{level, c.wraps}) }
	var t *timeline
	switch c.level {
	case levelDeployed:
		t = a.deploy(nil, c.wraps)
	case levelHinted:
		if hinted := a.hinted(a.suspected()); len(hinted) > 0 {
			t = at(levelDeployed).round(hinted)
		}
	case levelLight:
		t = at(levelDeployed).round(a.setUps(at(levelDeployed), heavyTerms))
	default:
		t = at(c.level - 1).round(a.setUps(at(levelDeployed), hugeTerms))
	}
	a.timelines[c] = t
	return t
}

func (a *analysis) witness(q *quarry, model *smt.Model) *Witness {
	witness := &Witness{Rule: q.check.Rule, Case: q.scene.Case, Target: q.target, Judge: q.on.Judge, BehindProxy: a.result.Initializer != nil}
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
	return witness
}

func (a *analysis) confirm(q *quarry, model *smt.Model) bool {
	witness := a.witness(q, model)
	if !a.replays(witness) {
		return false
	}
	q.check.Verdict, q.check.Witness = Violated, witness
	if len(witness.Txs) > 2 {
		a.reached[q.entry], a.broken[q.of] = model, precedent{model, q.run.Tx}
	}
	a.shown[q.check.Rule.ID] = isTrait(q.check.Rule)
	return true
}

// replays is never interrupted, so that what was found in time is not lost.
func (a *analysis) replays(witness *Witness) bool {
	watch := a.Watch
	a.Watch = nil
	defer func() { a.Watch = watch }()
	return a.Confirm(witness)
}

// retryExactly searches again with only a model's calls, and each string as long as it is there.
// Hashes and copies of strings, and the addresses of created contracts, are then exact.
func (a *analysis) retryExactly(q *quarry, model *smt.Model) {
	lengths := map[string]int64{}
	for _, t := range a.Find(isUnknown, q.goal) {
		if strings.HasSuffix(t.Name, machine.LengthSuffix) {
			lengths[t.Name] = model.Value(t).Int64()
		}
	}
	t := a.deploy(lengths, !q.on.AvoidsWraps)
	for _, s := range q.on.steps {
		if model.Holds(s.taken) {
			t = t.later()
			t.offer(s.tx.Label, s.tx.Entry)
		}
	}
	fixed := t.aim(q.obligation, q.run.Tx.Relayed)
	if model := a.solve(fixed.goal); model != nil {
		a.confirm(fixed, model)
	}
}

func (a *analysis) solve(goal *smt.Term) *smt.Model {
	if model := a.solver.Guess(goal, plainGuess); model != nil {
		return model
	}
	return a.solver.Solve(goal, searchEffort).Model
}
