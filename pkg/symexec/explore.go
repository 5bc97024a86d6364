package symexec

import (
	"cmp"
	"math/big"
	"slices"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/symexec/machine"
)

// states is the contract's deployment, and each function run once from any state after it.
type states struct {
	deployment *machine.Run
	// deployedTerms counts the terms up to the end of the deployment, which no call can change.
	deployedTerms int
	open          *machine.World
	opening       *machine.Opening
	// gap, if set, is code that could not be followed, and so may have done anything to the state.
	gap   *machine.Cut
	anyTx *machine.Tx
	// actions are the entries that can change state, the smaller ones first.
	actions []*ir.Entry
	runs    map[*ir.Entry]*machine.Run
	growths map[machine.Cell]int
	// locks are set once the initializer has run.
	locks []machine.Cell
}

const callLabel = "call"

func (a *analysis) listActions() {
	sizes := map[*ir.Entry]int{}
	for _, entry := range a.contract.AllEntries()[1:] {
		size, acts := survey(entry)
		if sizes[entry] = size; acts || entry.Mutability < ir.View {
			a.actions = append(a.actions, entry)
		}
	}
	slices.SortStableFunc(a.actions, func(x, y *ir.Entry) int { return cmp.Compare(sizes[x], sizes[y]) })
}

// explore finds the states that calls can lead to. It starts from the deployed state, and opens
// each cell that some call changes, until no call changes a cell beyond its range. What stays
// closed is an invariant for free: constants, locks, and whatever only the constructor writes.
func (a *analysis) explore() {
	a.growths = map[machine.Cell]int{}
	a.deployment = a.Execute(a.Empty(), a.NewTx(machine.DeployLabel, a.contract.Constructor))
	a.deployedTerms = a.Size()
	a.anyTx = a.NewTx(callLabel, &ir.Entry{})
	a.result.Initializer = a.findInitializer()
	a.deployment = a.asDeployed(a.deployment)
	a.open, a.opening = a.Open(a.deployment.After)
	a.learnDeployment()
	a.gap = a.firstGap(a.deployment, machine.Unmodelled, machine.Delegated)
	a.opening.Blank = a.deployment.OK == a.False || a.gap != nil

	a.runs = map[*ir.Entry]*machine.Run{}
	for i := 0; i < len(a.actions); i++ {
		if entry := a.actions[i]; a.runs[entry] == nil && a.follow(entry) {
			i = -1
		}
	}
	a.dividePacked()
}

// survey counts the statements that an entry reaches, and says whether one may write or log,
// which a getter could before Solidity 0.5.
func survey(entry *ir.Entry) (size int, acts bool) {
	for _, fn := range (&ir.Contract{Constructor: entry}).Funcs() {
		ir.Walk(fn.Body, func(stmt ir.Stmt) {
			size++
			switch stmt.(type) {
			case *ir.Store, *ir.StoreBytes, *ir.Emit:
				acts = true
			}
		})
	}
	return size, acts
}

// RunOf implements [judge.Prover].
func (a *analysis) RunOf(entry *ir.Entry) *machine.Run {
	if entry == a.contract.Constructor {
		return a.deployment
	}
	if a.runs[entry] == nil {
		a.runs[entry] = a.Execute(a.open, a.NewTx(callLabel, entry))
	}
	return a.runs[entry]
}

// follow runs an action, and reports whether that made earlier runs stale.
func (a *analysis) follow(entry *ir.Entry) (stale bool) {
	run := a.RunOf(entry)
	if !a.opening.All && a.firstGap(run, machine.Unmodelled) != nil {
		a.opening.All, a.gap = true, a.firstGap(run, machine.Unmodelled)
		for _, earlier := range a.runs {
			for _, write := range earlier.Writes {
				a.opening.Set(write.Cell, new(big.Int), smt.Mask(write.Field.Bits))
			}
		}
		clear(a.runs)
		return true
	}
	var changed []machine.Write
	for _, write := range run.Writes {
		if write.IsState(a.Token) && !a.isWideOpen(write.Cell) && a.Read(run.After, write.Access) != a.Read(run.Before, write.Access) {
			changed = append(changed, write)
		}
	}
	for _, write := range changed {
		if a.admit(run, write) && a.forgetReaders(write.Cell) {
			stale = true
		}
	}
	return stale
}

// forgetReaders drops the runs that read a cell, and reports whether there were any.
func (a *analysis) forgetReaders(cell machine.Cell) (stale bool) {
	for entry, run := range a.runs {
		if slices.ContainsFunc(run.Reads, func(read machine.Read) bool { return read.Overlaps(cell) }) {
			delete(a.runs, entry)
			stale = true
		}
	}
	return stale
}

func (a *analysis) isWideOpen(cell machine.Cell) bool {
	open := a.opening.Find(cell)
	return open != nil && open.Values == nil && open.Range.Min.Sign() == 0 && open.Range.Max.Cmp(smt.Mask(cell.Field.Bits)) == 0
}

// admit makes room in a cell for a written value, and reports whether that changed the cell.
func (a *analysis) admit(run *machine.Run, write machine.Write) bool {
	const patience, mostValues = 4, 4
	cell, open := write.Cell, a.opening.Find(write.Cell)
	written, fixed := a.rangeOf(run, write), a.fixedValues(write.Value)
	var values []*smt.Term
	if open == nil {
		values = a.fixedValues(a.Read(a.deployment.After, write.Access))
	} else if values = open.Values; values == nil && written.within(span{open.Range.Min, open.Range.Max}) {
		return false
	}
	fresh := slices.DeleteFunc(slices.Clone(fixed), func(t *smt.Term) bool { return slices.Contains(values, t) })
	if open != nil && values != nil && fixed != nil && len(fresh) == 0 {
		return false
	}
	room := written.joined(a.deployedRange(cell))
	if open != nil {
		room = room.joined(span{open.Range.Min, open.Range.Max})
	}
	// A number that is read and then written is mostly a counter or a sum, which would keep growing.
	feedsBack := written.high.Cmp(write.Value.Max) == 0 && cell.Field.Bits != 160 &&
		slices.ContainsFunc(run.Reads[:write.Reads], func(read machine.Read) bool { return read.Overlaps(cell) })
	a.growths[cell]++
	widens := a.growths[cell] > patience || cell.Field.Bits > 8 && (feedsBack || cell.Shape.Keys > 0 && written.high.BitLen() > 1)
	for _, neighbour := range a.opening.Neighbours(cell) {
		if neighbour.Cell != cell {
			widens = true
			a.opening.Set(neighbour.Cell, new(big.Int), smt.Mask(neighbour.Field.Bits))
		}
	}
	switch {
	case widens:
		a.opening.Set(cell, new(big.Int), smt.Mask(cell.Field.Bits))
	case values == nil || fixed == nil || len(values)+len(fresh) > mostValues || cell.Shape.Keys > 0 || room.high.BitLen() <= 1:
		a.opening.Set(cell, room.low, room.high)
	default:
		a.opening.Set(cell, room.low, room.high, slices.Concat(values, fresh)...)
	}
	return true
}

// fixedValues returns the values among which a term chooses, if all were fixed by deployment.
func (a *analysis) fixedValues(t *smt.Term) []*smt.Term {
	switch {
	case t.IsConst() || int(t.ID) < a.deployedTerms:
		return []*smt.Term{t}
	case t.Op == smt.OpIte && (t.IsChoice() || t.Args[1].Op != smt.OpIte || t.Args[2].Op != smt.OpIte):
		if then, otherwise := a.fixedValues(t.Args[1]), a.fixedValues(t.Args[2]); then != nil && otherwise != nil {
			return append(then, slices.DeleteFunc(otherwise, func(t *smt.Term) bool { return slices.Contains(then, t) })...)
		}
	}
	return nil
}

// span is the numbers from low to high.
type span struct{ low, high *big.Int }

func (s span) within(t span) bool { return s.low.Cmp(t.low) >= 0 && s.high.Cmp(t.high) <= 0 }

func (s span) joined(t span) span { return span{smt.Least(s.low, t.low), smt.Greatest(s.high, t.high)} }

func (a *analysis) rangeOf(run *machine.Run, write machine.Write) span {
	high := smt.Least(smt.Least(write.Max, a.Upper(run.OK, write.Value)), smt.Mask(write.Field.Bits))
	high = smt.Greatest(high, a.Zero.Value)
	return span{smt.Least(smt.Greatest(write.Value.Min, a.Zero.Value), high), high}
}

func (a *analysis) deployedRange(cell machine.Cell) span {
	keys := make([]*smt.Term, cell.Shape.Keys)
	for i := range keys {
		keys[i] = a.anyKey(i)
	}
	at := machine.Access{Cell: cell, Keys: keys}
	value := a.Read(a.deployment.After, at)
	return a.rangeOf(a.deployment, machine.Write{Access: at, Value: value, Max: value.Max})
}

// firstGap returns a cut of one of some kinds that a run may really reach, or nil.
func (a *analysis) firstGap(run *machine.Run, kinds ...machine.CutKind) *machine.Cut {
	for i, cut := range run.Cuts {
		if slices.Contains(kinds, cut.Kind) && a.reachable(cut.Guard) {
			return &run.Cuts[i]
		}
	}
	return nil
}
