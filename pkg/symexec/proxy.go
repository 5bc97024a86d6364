package symexec

import (
	"slices"

	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/symexec/machine"
)

// findInitializer recognises a contract that is written to run behind a proxy, by what it does. Its
// constructor writes nothing, or only a lock; and some function sets the contract up on empty
// storage, for anybody, and cannot run again.
func (a *analysis) findInitializer() *ir.Entry {
	const mostLocks = 4
	locks := slices.DeleteFunc(slices.Clone(a.deployment.Writes), func(write machine.Write) bool { return !write.IsState(a.Token) })
	givesOut := func(lock machine.Write) bool {
		return lock.Shape.Keys > 0 && lock.Field.Bits > 8 || lock.Field.IsText()
	}
	if len(locks) > mostLocks || a.deployment.OK == a.False || slices.ContainsFunc(locks, givesOut) {
		return nil
	}
	empty := a.Without(a.deployment.After, ir.Persistent)
	isLocked := func(world *machine.World, entry *ir.Entry) bool {
		run := a.Execute(world, a.NewTx("again", entry))
		return run.OK == a.False && len(run.Cuts) == 0
	}
	for _, entry := range a.actions {
		if len(locks) > 0 && !isLocked(a.deployment.After, entry) {
			continue
		}
		first := a.Execute(empty, a.NewTx(callLabel, entry))
		if first.OK != a.False && len(first.Writes) > 2 && isLocked(first.After, entry) {
			a.locks = a.locksOf(first)
			return entry
		}
	}
	return nil
}

// locksOf returns the variables that an initializer sets, and that a second call reads.
func (a *analysis) locksOf(first *machine.Run) (locks []machine.Cell) {
	for _, read := range a.Execute(first.After, a.NewTx("again", first.Tx.Entry)).Reads {
		if read.IsState(a.Token) && len(read.Keys) == 0 && !a.Read(first.After, read.Access).IsZero() {
			locks = append(locks, read.Cell)
		}
	}
	return locks
}

// Locks implements [judge.Prover].
func (a *analysis) Locks() []machine.Cell { return a.locks }

// asDeployed returns a constructor's run as users meet it: behind a proxy its storage is not theirs.
func (a *analysis) asDeployed(run *machine.Run) *machine.Run {
	if a.result.Initializer == nil {
		return run
	}
	behind := *run
	behind.After, behind.Effects, behind.Writes = a.Without(run.After, ir.Persistent), nil, nil
	return &behind
}
