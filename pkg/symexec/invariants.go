package symexec

import (
	"fmt"
	"slices"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/symexec/machine"
)

// invariant is a guess about every reachable state, for all values of its keys.
type invariant struct {
	text string
	keys []*smt.Term
	at   func(world *machine.World, keys []*smt.Term) *smt.Term
	// kept, if set, is what a run must satisfy, in place of at after it.
	kept func(run *machine.Run) *smt.Term
	// patterns are the unknowns of its general form. A goal that has none is not told of it.
	patterns []*smt.Term
}

func (i *invariant) keysFor(a *analysis, unknowns []*smt.Term) [][]*smt.Term {
	if len(i.keys) > 0 {
		return a.match(i.keys, i.patterns, unknowns)
	}
	names := func(t *smt.Term) bool {
		return slices.ContainsFunc(i.patterns, func(pattern *smt.Term) bool { return pattern.Name == t.Name })
	}
	if slices.ContainsFunc(unknowns, names) {
		return [][]*smt.Term{nil}
	}
	return nil
}

func (i *invariant) after(run *machine.Run) *smt.Term {
	if i.kept != nil {
		return i.kept(run)
	}
	return i.at(run.After, i.keys)
}

// expectsOverflow reports whether a rule warns of wrapping in a function where it may occur. Only
// invariants can rule that out.
func (a *analysis) expectsOverflow() bool {
	return !a.Unguided && slices.ContainsFunc(a.obligations, func(o *obligation) bool {
		return o.goal != a.False && o.entry != a.contract.Constructor && watches(o.check.Rule, "overflow") && len(a.liveWraps(o.scene.Run)) > 0
	})
}

func watches(rule *semantic.Rule, monitor string) bool {
	return slices.ContainsFunc(rule.Traps, func(trap semantic.Trap) bool { return trap.Watch == monitor })
}

// liveWraps returns a run's wraps that no later check plainly rules out.
func (a *analysis) liveWraps(run *machine.Run) []machine.Wrap {
	return slices.DeleteFunc(slices.Clone(run.Wraps), func(wrap machine.Wrap) bool { return a.And(run.OK, wrap.Cond) == a.False })
}

// proveInvariants keeps the guesses that the constructor establishes and that, all together, every
// function preserves.
func (a *analysis) proveInvariants() {
	a.invariantsTried = true
	if a.opening.All || a.opening.Blank {
		return
	}
	guesses := a.survivors(slices.Concat(a.packGuesses(), a.counterGuesses(), a.frontierGuesses()), a.deployment)
	for settled, i := 0, 0; settled < len(a.actions) && len(guesses) > 0; i++ {
		kept := a.survivors(guesses, a.runOf(a.actions[i%len(a.actions)]))
		if settled++; len(kept) < len(guesses) {
			guesses, settled = kept, 0
		}
	}
	a.invariants = guesses
	for _, proved := range guesses {
		a.result.CountsSlowly = a.result.CountsSlowly || proved.kept != nil
		if !slices.Contains(a.result.Invariants, proved.text) {
			a.result.Invariants = append(a.result.Invariants, proved.text)
		}
	}
}

func (a *analysis) survivors(guesses []*invariant, run *machine.Run) []*invariant {
	deploying := run == a.deployment
	broken := make([]*smt.Term, len(guesses))
	for i, guess := range guesses {
		if broken[i] = a.Not(guess.after(run)); !deploying {
			broken[i] = a.And(broken[i], guess.at(a.open, guess.keys))
		}
	}
	known := guesses
	if deploying {
		known = nil
	}
	possible := a.sift(run.OK, broken, known)
	var kept []*invariant
	for i, guess := range guesses {
		if _, breaks := possible[broken[i]]; !breaks {
			kept = append(kept, guess)
		}
	}
	return kept
}

// guessing completes a guess, and adds it if it says something of state alone.
func (a *analysis) guessing(guesses []*invariant, guess *invariant) []*invariant {
	general := guess.at(a.open, guess.keys)
	if general == a.True || general == a.False || a.judge.IsFleeting(general) {
		return guesses
	}
	guess.patterns = a.Find(isUnknown, general)
	for _, unknown := range guess.patterns {
		if ghost := a.judge.GhostOf(unknown); ghost != nil && len(guess.keys) == 0 {
			guess.patterns = append(guess.patterns, a.Find(isUnknown, ghost.Body)...)
		}
	}
	return append(guesses, guess)
}

func (a *analysis) packGuesses() (guesses []*invariant) {
	for _, pack := range a.packs {
		for _, written := range pack.Invariants {
			guess := &invariant{text: written.Text, at: func(world *machine.World, keys []*smt.Term) *smt.Term {
				return a.judge.Invariant(written, world, keys)
			}}
			for i, variable := range written.For {
				guess.keys = append(guess.keys, a.Fresh(fmt.Sprint("any ", variable.ABI, i), variable.ABI).Word)
			}
			if !slices.Contains(guess.keys, nil) {
				guesses = a.guessing(guesses, guess)
			}
		}
	}
	return guesses
}

func (a *analysis) cellGuess(text string, cell machine.Cell) *invariant {
	guess := &invariant{text: text}
	for i := range cell.Shape.Keys {
		guess.keys = append(guess.keys, a.anyKey(i))
	}
	return guess
}

func (a *analysis) readCell(world *machine.World, cell machine.Cell, keys []*smt.Term) *smt.Term {
	return a.Read(world, machine.Access{Cell: cell, Keys: keys})
}

// cellsIn returns the token's open cells whose contents, and not only keys, a term depends on.
func (a *analysis) cellsIn(cells []machine.Cell, t *smt.Term) []machine.Cell {
	a.Walk(func(t *smt.Term) bool {
		if open := a.opening.CellOf(t); open != nil && open.IsState(a.Token) && !slices.Contains(cells, open.Cell) {
			cells = append(cells, open.Cell)
		}
		return !isUnknown(t)
	}, t)
	return cells
}

// counterGuesses are for cells that grow by small steps in unchecked arithmetic. Such a counter
// would need more calls to overflow than a chain will ever hold.
func (a *analysis) counterGuesses() (guesses []*invariant) {
	var cells []machine.Cell
	for _, entry := range a.actions {
		for _, wrap := range a.liveWraps(a.runOf(entry)) {
			if wrap.Op == ir.OpAdd {
				cells = a.cellsIn(cells, wrap.Cond)
			}
		}
	}
	for _, cell := range cells {
		if cell.Field.Bits < 64 {
			continue
		}
		limitBits := min(cell.Field.Bits-2, 128)
		limit, start, step := a.Const(smt.Pow2(limitBits)), a.Const(smt.Pow2(limitBits-1)), a.Const(smt.Pow2(limitBits/4))
		guess := a.cellGuess(fmt.Sprintf("%s grows by small steps, and stays below 2^%d", cell, limitBits), cell)
		guess.at = func(world *machine.World, keys []*smt.Term) *smt.Term {
			return a.Le(a.readCell(world, cell, keys), limit)
		}
		guess.kept = func(run *machine.Run) *smt.Term {
			before, after := a.readCell(run.Before, cell, guess.keys), a.readCell(run.After, cell, guess.keys)
			return a.Or(a.Le(after, a.Add(before, step)), a.Le(after, start))
		}
		guesses = a.guessing(guesses, guess)
	}
	return guesses
}

// frontierGuesses are for mappings that are filled at a counter's value: past it they are empty.
func (a *analysis) frontierGuesses() (guesses []*invariant) {
	type pair struct{ counter, mapping machine.Cell }
	seen := map[pair]bool{}
	for _, entry := range a.actions {
		for _, write := range a.runOf(entry).Writes {
			if len(write.Keys) != 1 || !write.IsState(a.Token) {
				continue
			}
			for _, counter := range a.cellsIn(nil, write.Keys[0]) {
				p := pair{counter, write.Cell}
				if counter.Shape.Keys > 0 || counter.Field.Bits == 160 || counter.Field.Bits == 8 || write.Shape.IsArray() || seen[p] {
					continue
				}
				seen[p] = true
				for margin, words := range []string{"from", "past"} {
					guess := a.cellGuess(fmt.Sprintf("%s is empty %s %s", p.mapping, words, counter), p.mapping)
					guess.at = func(world *machine.World, keys []*smt.Term) *smt.Term {
						beyond := a.Le(a.Add(a.readCell(world, counter, nil), a.Int(int64(margin))), keys[0])
						return a.Implies(beyond, a.Eq(a.readCell(world, p.mapping, keys), a.Zero))
					}
					guesses = a.guessing(guesses, guess)
				}
			}
		}
	}
	return guesses
}
