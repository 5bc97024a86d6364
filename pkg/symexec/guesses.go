package symexec

import (
	"fmt"
	"slices"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/symexec/machine"
)

// basicGuesses are the packs' own, and those that rule out overflow. They are made once.
func (a *analysis) basicGuesses() []*invariant {
	if a.guessedBasics {
		return nil
	}
	a.guessedBasics = true
	return slices.Concat(a.packGuesses(), a.counterGuesses())
}

// suspectedCells are those that the remaining suspicions read.
func (a *analysis) suspectedCells() (cells []machine.Cell) {
	for _, o := range a.suspectedOf(false) {
		for _, unknown := range a.Find(isUnknown, o.goal) {
			cells = a.cellsIn(cells, unknown)
		}
	}
	return cells
}

// layoutGuesses are about lists and batches. Where there are any, they come before the guesses
// about amounts, which would cost much there and seldom help.
func (a *analysis) layoutGuesses() []*invariant {
	if a.guessedLayout {
		return nil
	}
	cells := a.suspectedCells()
	guesses := slices.Concat(a.rosterGuesses(cells), a.batchGuesses())
	if len(guesses) == 0 {
		return nil
	}
	a.guessedLayout = true
	return slices.Concat(guesses, a.frontierGuesses(cells), a.presenceGuesses(cells), a.getterGuesses())
}

// pointedGuesses are about the cells that the remaining suspicions read.
func (a *analysis) pointedGuesses() []*invariant {
	cells := a.suspectedCells()
	if a.guessedLayout {
		return slices.Concat(a.amountGuesses(cells), a.getterGuesses())
	}
	return slices.Concat(a.frontierGuesses(cells), a.presenceGuesses(cells), a.amountGuesses(cells), a.getterGuesses())
}

// guessing completes a guess, and adds it if it says something of state alone.
func (a *analysis) guessing(guesses []*invariant, guess *invariant) []*invariant {
	general := guess.at(a.open, guess.keys)
	if general == a.True || general == a.False || a.judge.IsFleeting(general) {
		return guesses
	}
	if guess.patterns == nil {
		guess.patterns = a.Find(isUnknown, general)
	}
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
		for _, wrap := range a.liveWraps(a.RunOf(entry)) {
			if wrap.Op == ir.OpAdd {
				cells = a.cellsIn(cells, wrap.Cond)
			}
		}
	}
	for _, cell := range cells {
		guesses = a.guessCounter(guesses, cell)
	}
	return guesses
}

func (a *analysis) guessCounter(guesses []*invariant, cell machine.Cell) []*invariant {
	if cell.Field.Bits < 64 || cell.Field.Bits == 160 || cell.Field.IsText() || slices.Contains(a.counters, cell) {
		return guesses
	}
	a.counters = append(a.counters, cell)
	guess := a.cellGuess(cell.String(), cell)
	return a.guessSlow(guesses, guess, cell.Field.Bits, func(world *machine.World, keys []*smt.Term) *smt.Term { return a.readCell(world, cell, keys) })
}

// guessSlow completes a guess that a number of some bits would need 2^46 calls or more to overflow.
func (a *analysis) guessSlow(guesses []*invariant, guess *invariant, bits int, number func(*machine.World, []*smt.Term) *smt.Term) []*invariant {
	limitBits := bits - bits/8
	limit, start, step := a.Const(smt.Pow2(limitBits)), a.Const(smt.Pow2(limitBits-1)), a.Const(smt.Pow2(max(limitBits-64, 9)))
	guess.text = fmt.Sprintf("%s grows by small steps, and stays below 2^%d", guess.text, limitBits)
	guess.at = func(world *machine.World, keys []*smt.Term) *smt.Term { return a.Le(number(world, keys), limit) }
	guess.kept = func(run *machine.Run) *smt.Term {
		before, after := number(run.Before, guess.keys), number(run.After, guess.keys)
		return a.Or(a.Le(after, a.Add(before, step)), a.Le(after, start))
	}
	return a.guessing(guesses, guess)
}

// frontier is a mapping, and the counter at whose value it is filled.
type frontier struct{ counter, mapping machine.Cell }

func (a *analysis) frontiers(wanted func(mapping machine.Cell) bool) (found []frontier) {
	for _, entry := range a.actions {
		for _, write := range a.RunOf(entry).Writes {
			if len(write.Keys) != 1 || write.Shape.IsArray() {
				continue
			}
			for _, counter := range a.cellsIn(nil, write.Keys[0]) {
				f := frontier{counter, write.Cell}
				if counter.Shape.Keys == 0 && counter.Field.Bits != addressBits && counter.Field.Bits != 8 && !slices.Contains(found, f) && wanted(f.mapping) {
					found = append(found, f)
				}
			}
		}
	}
	return found
}

// frontierGuesses are for mappings that are filled at a counter's value: past it they are empty.
func (a *analysis) frontierGuesses(cells []machine.Cell) (guesses []*invariant) {
	for _, f := range a.frontiers(func(mapping machine.Cell) bool { return slices.Contains(cells, mapping) }) {
		for margin, words := range []string{"from", "past"} {
			guess := a.cellGuess(fmt.Sprintf("%s is empty %s %s", f.mapping, words, f.counter), f.mapping)
			guess.at = func(world *machine.World, keys []*smt.Term) *smt.Term {
				beyond := a.Le(a.Add(a.readCell(world, f.counter, nil), a.Int(int64(margin))), keys[0])
				return a.Implies(beyond, a.Eq(a.readCell(world, f.mapping, keys), a.Zero))
			}
			guesses = a.guessing(guesses, guess)
		}
	}
	return guesses
}

// presenceGuesses are for a mapping whose entry is only ever set where another's is read: it may
// be empty wherever that one is, as a token that does not exist has no approval.
func (a *analysis) presenceGuesses(cells []machine.Cell) (guesses []*invariant) {
	for _, dependent := range cells {
		for _, main := range cells {
			if main.Shape == dependent.Shape && main.Field.IsText() || main == dependent || main.Shape.Keys != 1 || dependent.Shape.Keys != 1 || !a.alwaysConsults(dependent, main) {
				continue
			}
			guess := a.cellGuess(fmt.Sprintf("%s is empty wherever %s is", dependent, main), main)
			guess.at = func(world *machine.World, keys []*smt.Term) *smt.Term {
				return a.Implies(a.Eq(a.readCell(world, main, keys), a.Zero), a.Eq(a.readCell(world, dependent, keys), a.Zero))
			}
			guesses = a.guessing(guesses, guess)
		}
	}
	return guesses
}

func (a *analysis) alwaysConsults(written, consulted machine.Cell) bool {
	for _, entry := range a.actions {
		run := a.RunOf(entry)
		for _, write := range run.Writes {
			beside := func(at machine.Access) bool { return at.Cell == consulted && slices.Equal(at.Keys, write.Keys) }
			if write.Cell == written && !write.Value.IsZero() && !slices.ContainsFunc(run.Reads, func(read machine.Read) bool { return beside(read.Access) }) &&
				!slices.ContainsFunc(run.Writes, func(other machine.Write) bool { return beside(other.Access) }) {
				return false
			}
		}
	}
	return true
}
