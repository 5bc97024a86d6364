package symexec

import (
	"slices"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/symexec/machine"
)

const addressBits, wordBits = 160, 256

// dividePacked finds the slots in which code packs more above an address, by masks and shifts, and
// gives each field an unknown of its own. The solver is many times slower where it has to divide.
func (a *analysis) dividePacked() {
	var roots []*smt.Term
	for _, entry := range a.actions {
		roots = append(roots, a.RunOf(entry).OK)
	}
	for _, address := range a.maskedFields(roots) {
		open := address.of
		if address.Field != (machine.Field{Bits: addressBits}) || len(open.Parts) > 0 {
			continue
		}
		for _, entry := range a.actions {
			run := a.RunOf(entry)
			for _, write := range run.Writes {
				if write.Cell == open.Cell {
					roots = append(roots, a.Read(run.After, write.Access))
				}
			}
		}
		starts := []int{0}
		for _, field := range a.maskedFields(roots) {
			if field.of == open && field.Offset >= addressBits {
				starts = append(starts, addressBits, field.Offset, min(field.Offset+field.Bits, wordBits))
			}
		}
		if slices.Sort(starts); len(starts) > 1 {
			a.opening.Divide(open, slices.Compact(starts))
			a.forgetReaders(open.Cell)
		}
	}
}

// maskedField is some bits that code takes from a slot which may hold any word.
type maskedField struct {
	machine.Field
	of *machine.OpenCell
}

func (a *analysis) maskedFields(roots []*smt.Term) (fields []maskedField) {
	for _, t := range a.Find(func(t *smt.Term) bool { return t.Op == smt.OpLow }, roots...) {
		word, field := t.Args[0], machine.Field{Bits: int(t.Width)}
		if word.Op == smt.OpQuot && word.Value.BitLen() == int(word.Value.TrailingZeroBits())+1 {
			word, field.Offset = word.Args[0], word.Value.BitLen()-1
		}
		for word.Op == smt.OpIte {
			word = word.Args[1]
		}
		open := a.opening.CellOf(word)
		if found := (maskedField{field, open}); open != nil && open.Field.Bits == wordBits && a.isWideOpen(open.Cell) && !slices.Contains(fields, found) {
			fields = append(fields, found)
		}
	}
	return fields
}
