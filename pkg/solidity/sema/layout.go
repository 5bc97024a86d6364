package sema

import (
	"math/big"
	"slices"

	"symexplainer/pkg/solidity/ast"
)

// WordBits is the size of a word and of a slot.
const WordBits = 256

// Position is a place in storage. Offset counts bits from the slot's low end.
type Position struct {
	Slot   *big.Int
	Offset int
}

// Layout packs values into slots as solc does.
type Layout struct {
	// Positions has one entry for each value that was added.
	Positions []Position
	slot      big.Int
	used      int
}

func (l *Layout) add(t *Type) Position {
	bits := WordBits
	if t.IsWord() {
		bits = t.Bits
	}
	if l.used+bits > WordBits {
		l.slot.Add(&l.slot, big.NewInt(1))
		l.used = 0
	}
	position := Position{Slot: new(big.Int).Set(&l.slot), Offset: l.used}
	if t.IsWord() {
		l.used += bits
	} else {
		l.slot.Add(&l.slot, t.Slots())
	}
	l.Positions = append(l.Positions, position)
	return position
}

// Slots returns how many slots a value of the type takes.
func (t *Type) Slots() *big.Int {
	switch {
	case t.Kind == Struct:
		layout := t.Def.Layout()
		if layout.used > 0 || layout.slot.Sign() == 0 {
			return new(big.Int).Add(&layout.slot, big.NewInt(1))
		}
		return &layout.slot
	case t.Kind == Array && t.Len != nil:
		perSlot := big.NewInt(int64(t.Elem.PerSlot()))
		slots := new(big.Int).Mul(t.Len, t.Elem.Slots())
		if slots.BitLen() > WordBits {
			Fail(ast.At{}, "%s is too large for storage", t)
		}
		return slots.Add(slots, perSlot).Sub(slots, big.NewInt(1)).Quo(slots, perSlot)
	}
	return big.NewInt(1)
}

// PerSlot returns how many array elements of the type share a slot.
func (t *Type) PerSlot() int {
	if t.IsWord() {
		return WordBits / t.Bits
	}
	return 1
}

// Layout returns the positions of a struct's fields from its first slot.
func (d *Definition) Layout() *Layout {
	return d.layout.get(d.Unit, d.Name, func() *Layout {
		layout := &Layout{}
		for _, field := range d.Fields() {
			layout.add(field.Type)
		}
		return layout
	})
}

// StateVariables returns all variables of the contract and its bases but constants, bases first.
func (c *Contract) StateVariables() []*Variable {
	var variables []*Variable
	for _, base := range slices.Backward(c.Linearization()) {
		for _, v := range Only[*Variable](base.Symbols) {
			if !v.Constant {
				variables = append(variables, v)
			}
		}
	}
	return variables
}

// StateLayout places the state variables. Transient ones have their own slots, and immutables are
// numbered.
func (c *Contract) StateLayout() map[*Variable]Position {
	var persistent, transient, immutable Layout
	if c.Layout != nil {
		persistent.slot.Set(c.Scope().Natural(c.Layout))
	}
	positions := map[*Variable]Position{}
	for _, v := range c.StateVariables() {
		switch {
		case v.Immutable:
			positions[v] = immutable.add(Uint256)
		case v.Transient:
			positions[v] = transient.add(v.Type())
		default:
			positions[v] = persistent.add(v.Type())
		}
		if positions[v].Slot.BitLen() > WordBits {
			Fail(v, "%s lies beyond the end of storage", v.Name.Name)
		}
	}
	return positions
}
