package symexec

import (
	"fmt"
	"slices"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/symexec/machine"
)

// batches returns the mappings that are filled at a counter's value, and in which an empty entry
// seems to mean the same as the one before it.
func (a *analysis) batches() []frontier {
	return a.frontiers(func(mapping machine.Cell) bool {
		return mapping.Field.Bits >= addressBits && a.writesNeighbours(mapping)
	})
}

// batchGuesses are that an entry names an account, and that a flag in it ends its batch.
func (a *analysis) batchGuesses() (guesses []*invariant) {
	for _, f := range a.batches() {
		guesses = a.guessBatches(a.guessCounter(guesses, f.counter), f)
	}
	return guesses
}

func (a *analysis) guessBatches(guesses []*invariant, f frontier) []*invariant {
	isEmpty := func(world *machine.World, key *smt.Term) *smt.Term {
		return a.Eq(a.readCell(world, f.mapping, []*smt.Term{key}), a.Zero)
	}
	for _, part := range a.partsOf(f.mapping) {
		guess := a.cellGuess("", f.mapping)
		isSet := func(world *machine.World, keys []*smt.Term) *smt.Term {
			return a.Ne(a.Bits(a.readCell(world, part.cell, keys), part.bits.Offset, part.bits.Bits), a.Zero)
		}
		if part.bits.Bits == addressBits {
			guess.text = fmt.Sprintf("each entry of %s that is not empty has an address", f.mapping)
			guess.at = func(world *machine.World, keys []*smt.Term) *smt.Term {
				return a.Or(isEmpty(world, keys[0]), isSet(world, keys))
			}
		} else {
			guess.text = fmt.Sprintf("in %s a flagged entry is the last, or the next is not empty", f.mapping)
			guess.at = func(world *machine.World, keys []*smt.Term) *smt.Term {
				next := a.Add(keys[0], a.One)
				return a.Implies(a.And(isSet(world, keys), isEmpty(world, next)), a.Le(a.readCell(world, f.counter, nil), next))
			}
		}
		guess.patterns = a.Find(isUnknown, isSet(a.open, guess.keys))
		guesses = a.guessing(guesses, guess)
	}
	return guesses
}

// writesNeighbours reports whether some function writes the entries of a key and of the next.
func (a *analysis) writesNeighbours(mapping machine.Cell) bool {
	for _, entry := range a.actions {
		var keys []*smt.Term
		for _, write := range a.RunOf(entry).Writes {
			if write.Cell != mapping {
				continue
			}
			key := write.Keys[0]
			if slices.ContainsFunc(keys, func(earlier *smt.Term) bool { return a.Low(a.Sub(key, earlier), 8) == a.One }) {
				return true
			}
			keys = append(keys, key)
		}
	}
	return false
}

// part is some bits of a cell.
type part struct {
	cell machine.Cell
	bits machine.Field
}

// partsOf returns the flags in a mapping's entries, and an address that is packed with them.
func (a *analysis) partsOf(mapping machine.Cell) (parts []part) {
	for _, open := range a.opening.Neighbours(machine.Cell{Shape: mapping.Shape, Field: machine.Field{Bits: wordBits}}) {
		if open.Field.Bits == 8 {
			parts = append(parts, part{open.Cell, machine.Field{Bits: 8}})
		}
		for _, bits := range open.Parts {
			if bits.Bits == 1 || bits.Bits == addressBits {
				parts = append(parts, part{open.Cell, bits})
			}
		}
	}
	return parts
}
