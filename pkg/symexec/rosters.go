package symexec

import (
	"fmt"
	"slices"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/symexec/machine"
)

// roster is an array with a mapping that gives each member's position in it, counted from 1. Under
// outer keys there is one roster for each of their values.
type roster struct {
	length, items, positions machine.Cell
	// An item takes stride slots, and the member is in the one at offset.
	stride, offset *smt.Term
}

// rosters returns those that some function adds to, and of which one of some cells is a part.
func (a *analysis) rosters(cells []machine.Cell) (found []roster) {
	for _, entry := range a.actions {
		writes := a.RunOf(entry).Writes
		for _, push := range writes {
			if !push.Shape.IsArray() || !push.IsState(a.Token) {
				continue
			}
			for _, note := range writes {
				r, ok := a.rosterOf(push, note)
				if ok && !slices.Contains(found, r) && (slices.Contains(cells, r.length) || slices.Contains(cells, r.positions)) {
					found = append(found, r)
				}
			}
		}
	}
	return found
}

// rosterOf recognises a write at the end of an array, and one that notes the length under its value.
func (a *analysis) rosterOf(push, note machine.Write) (r roster, ok bool) {
	last := len(push.Keys) - 1
	atoms, coefs, constant := smt.Linear(push.Keys[last])
	if len(atoms) != 1 || coefs[0].Sign() <= 0 || note.Shape.IsArray() || !slices.Equal(note.Keys, append(push.Keys[:last:last], push.Value)) {
		return r, false
	}
	length := a.opening.CellOf(atoms[0])
	if length == nil || !slices.Equal(atoms[0].Args, push.Keys[:last]) || !a.Mentions(atoms[0], note.Value) {
		return r, false
	}
	return roster{length.Cell, push.Cell, note.Cell, a.Const(coefs[0]), a.Const(constant)}, true
}

// rosterGuesses tie each roster's array and mapping to each other, and to the getters.
func (a *analysis) rosterGuesses(cells []machine.Cell) (guesses []*invariant) {
	for _, r := range a.rosters(cells) {
		outer := r.length.Shape.Keys
		read := func(world *machine.World, cell machine.Cell, keys []*smt.Term, inner ...*smt.Term) *smt.Term {
			return a.readCell(world, cell, append(keys[:outer:outer], inner...))
		}
		slotOf := func(position *smt.Term) *smt.Term { return a.Add(a.Mul(a.Sub(position, a.One), r.stride), r.offset) }
		text := fmt.Sprintf("the positions noted in %s match the items of %s", r.positions, r.items)

		noted := a.cellGuess(text, r.positions)
		noted.at = func(world *machine.World, keys []*smt.Term) *smt.Term {
			position := a.readCell(world, r.positions, keys)
			return a.Or(a.Eq(position, a.Zero),
				a.And(a.Le(position, read(world, r.length, keys)), a.Eq(read(world, r.items, keys, slotOf(position)), keys[outer])))
		}
		// Its last key is a slot and not an index, so that it matches the reads of the array.
		listed := a.cellGuess(text, r.items)
		listed.at = func(world *machine.World, keys []*smt.Term) *smt.Term {
			slot := keys[outer]
			position := a.Add(a.Quot(slot, r.stride.Value), a.One)
			holdsMember := a.And(a.Le(a.One, position), a.Le(position, read(world, r.length, keys)), a.Eq(slotOf(position), slot))
			return a.Implies(holdsMember, a.Eq(read(world, r.positions, keys, a.readCell(world, r.items, keys)), position))
		}
		guesses = a.guessing(a.guessing(a.guessCounter(guesses, r.length), noted), listed)
		if outer == 1 {
			guesses = append(guesses, a.holdingGuesses(r)...)
		}
	}
	return guesses
}

// holdingGuesses are that an account's roster has just the ids for which a getter names the account.
func (a *analysis) holdingGuesses(r roster) (guesses []*invariant) {
	for _, getter := range a.accountGetters() {
		tx := a.guessedTx(getter)
		account, id := a.anyKey(0), tx.Args[0].Word
		text := fmt.Sprintf("%s lists for each account the ids that `%s` gives to it", r.positions, getter.Name)
		guess := a.generalised(text, []*smt.Term{account, id}, func(world *machine.World) *smt.Term {
			run := a.Execute(world, tx)
			isListed := a.Ne(a.readCell(world, r.positions, []*smt.Term{account, id}), a.Zero)
			return a.Implies(a.Completes(run), a.Eq(isListed, a.And(run.OK, a.Eq(run.Returns[0].Word, account))))
		})
		guesses = a.guessing(guesses, guess)
	}
	return guesses
}
