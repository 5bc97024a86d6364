package symexec

import (
	"fmt"
	"math/big"
	"slices"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/symexec/judge"
	"symexplainer/pkg/symexec/machine"
)

// timeline is a deployment and then calls in a fixed order, each of which may be left out. Since
// storage is read lazily, a goal mentions only the calls that write what it depends on.
type timeline struct {
	*judge.Judge
	deployment *machine.Run
	steps      []step
	world      *machine.World
	// The calls of one round share a block.
	time, block *smt.Term
	rounds      int
	// endings are the judged calls that may end the timeline.
	endings map[finale]*machine.Run
}

// step is a call that is made where taken is true. It is left out where chosen is 0.
type step struct {
	tx            *machine.Tx
	chosen, taken *smt.Term
}

// deploy starts a timeline. Lengths fixes the lengths of some unknown bytes.
func (a *analysis) deploy(lengths map[string]int64, wraps bool) *timeline {
	j := a.judge.On(a.Searcher(lengths, !wraps))
	tx := j.NewTx(machine.DeployLabel, a.contract.Constructor)
	tx.Origin = tx.Caller
	run := a.asDeployed(j.Execute(j.Empty(), tx))
	return &timeline{Judge: j, deployment: run, world: run.After, time: tx.Time, block: tx.Block}
}

// later returns the timeline in its next block.
func (t timeline) later() *timeline {
	t.rounds++
	t.endings = nil
	wait := func(name string, usual int64) *smt.Term {
		return t.Unknown(fmt.Sprint(name, t.rounds), smt.Range{Min: t.Zero.Value, Max: smt.Mask(32), Default: big.NewInt(usual)})
	}
	t.time, t.block, t.steps = t.Add(t.time, wait("seconds", 12)), t.Add(t.block, wait("blocks", 1)), slices.Clip(t.steps)
	return &t
}

func (t *timeline) newTx(label string, entry *ir.Entry) *machine.Tx {
	tx := t.NewTx(label, entry)
	tx.Time, tx.Block = t.time, t.block
	tx.Origin = t.Ite(t.HasCode(t.world, tx.Caller), tx.Origin, tx.Caller)
	return tx
}

func (t *timeline) call(label string, entry *ir.Entry) *machine.Run {
	return t.Execute(t.world, t.newTx(label, entry))
}

// isLegal is true where a run was followed to its end, and somebody could have made it.
func (t *timeline) isLegal(run *machine.Run) *smt.Term {
	return t.And(t.Completes(run), t.CanCall(t.deployment.After, run.Tx.Caller))
}

// round returns the timeline with one more chance to call each of some entries.
func (t *timeline) round(entries []*ir.Entry) *timeline {
	t = t.later()
	for _, entry := range entries {
		t.offer(fmt.Sprintf("%d.%d.%x", t.rounds, len(t.steps), entry.Selector), entry)
	}
	return t
}

func (t *timeline) offer(label string, entry *ir.Entry) {
	run := t.call(label, entry)
	chosen := t.Unknown(label+".chosen", smt.Unsigned(1))
	if taken := t.And(t.Ne(chosen, t.Zero), run.OK, t.isLegal(run)); taken != t.False {
		t.steps = append(t.steps, step{run.Tx, chosen, taken})
		t.world = t.Choose(taken, run.After, t.world)
	}
}

// finale is a judged call: an entry and, if that relays calls, perhaps the one that it relays.
type finale struct{ entry, relayed *ir.Entry }

func (t *timeline) ending(f finale) *machine.Run {
	if t.endings == nil {
		t.endings = map[finale]*machine.Run{{entry: t.Token.Contract.Constructor}: t.deployment}
	}
	if t.endings[f] == nil {
		tx := t.later().newTx(callLabel, f.entry)
		if f.relayed != nil {
			t.Relay(tx, f.relayed)
		}
		t.endings[f] = t.Execute(t.world, tx)
	}
	return t.endings[f]
}

// quarry is an obligation on one timeline.
type quarry struct {
	*obligation
	on    *timeline
	run   *machine.Run
	scene *judge.Scene
	goal  *smt.Term
}

func (t *timeline) aim(o *obligation, relayed *ir.Entry) *quarry {
	run := t.ending(finale{o.entry, relayed})
	if q := o.quarries[run]; q != nil {
		return q
	}
	scene := t.Consider(o.scene.Case, o.target, run)
	q := &quarry{o, t, run, scene, t.And(t.deployment.OK, t.isLegal(t.deployment), t.isLegal(run), scene.Broken, scene.Followed())}
	if o.quarries == nil {
		o.quarries = map[*machine.Run]*quarry{}
	}
	o.quarries[run] = q
	return q
}
