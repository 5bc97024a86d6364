package machine

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/ir"
)

// Opening is the token's state at any time after deployment: the cells that have been opened are
// unknown within their ranges, and all others are as the constructor left them.
type Opening struct {
	deployed *World
	cells    map[*Shape][]*OpenCell
	byName   map[string]*OpenCell
	// All opens every cell, for a contract of which some code could not be followed.
	All bool
	// Blank opens the immutables too, for a constructor that could not be followed.
	Blank bool
}

// OpenCell is a cell that calls can change.
type OpenCell struct {
	Cell
	Range smt.Range
	// Values, if there are any, are all that the cell can hold.
	Values []*smt.Term
	// Parts, if there are any, are the fields that its bits are divided into, each an unknown.
	Parts []Field
	name  string
}

// Open returns the world that stands for any state after a deployment, with nothing opened yet.
func (m *Machine) Open(deployed *World) (*World, *Opening) {
	opening := &Opening{deployed: deployed, cells: map[*Shape][]*OpenCell{}, byName: map[string]*OpenCell{}}
	return &World{opening: opening, created: deployed.created, epoch: m.Zero}, opening
}

func (o *Opening) version() int {
	if o == nil {
		return 0
	}
	return len(o.byName)
}

// Neighbours returns the open cells that share bits with a cell, itself included.
func (o *Opening) Neighbours(cell Cell) []*OpenCell {
	return slices.DeleteFunc(slices.Clone(o.cells[cell.Shape]), func(open *OpenCell) bool { return !open.Overlaps(cell) })
}

// Find returns the open form of a cell, or nil.
func (o *Opening) Find(cell Cell) *OpenCell {
	for _, open := range o.cells[cell.Shape] {
		if open.Cell == cell {
			return open
		}
	}
	return nil
}

// CellOf returns the cell whose content an unknown stands for, or nil.
func (o *Opening) CellOf(unknown *smt.Term) *OpenCell {
	if unknown.Op != smt.OpUnknown {
		return nil
	}
	return o.byName[unknown.Name]
}

// Set opens a cell, or changes its range or its values. Runs that read it must be repeated.
func (o *Opening) Set(cell Cell, low, high *big.Int, values ...*smt.Term) {
	open := o.Find(cell)
	if open == nil {
		open = &OpenCell{Cell: cell}
		o.cells[cell.Shape] = append(o.cells[cell.Shape], open)
	}
	open.Range, open.name = smt.Range{Min: low, Max: high, Default: low}, fmt.Sprintf("cell%d", len(o.byName))
	o.byName[open.name], open.Values = open, values
	for _, part := range open.Parts {
		o.byName[open.nameOf(part)] = open
	}
}

// Divide splits a cell that may hold any value into parts that start at some bits, from 0 upwards.
// Runs that read it must be repeated.
func (o *Opening) Divide(open *OpenCell, starts []int) {
	for i, end := range slices.Concat(starts[1:], []int{open.Field.Bits}) {
		if end > starts[i] {
			open.Parts = append(open.Parts, Field{starts[i], end - starts[i]})
		}
	}
	o.Set(open.Cell, open.Range.Min, open.Range.Max)
}

func (c *OpenCell) nameOf(part Field) string { return c.name + "@" + strconv.Itoa(part.Offset) }

func (m *Machine) readOpening(o *Opening, at Access) *smt.Term {
	if o == nil || at.Shape.Space == ir.Transient {
		return m.Zero
	}
	// Anyone can send ether, and can call the contracts that the token created.
	alwaysOpen := o.Blank || at.Shape.Space == etherSpace || at.Shape.Space == ir.Persistent && (o.All || at.Shape.Account != m.Token)
	if alwaysOpen && o.Find(at.Cell) == nil {
		o.Set(at.Cell, new(big.Int), smt.Mask(at.Field.Bits))
	}
	// Assembly may use the whole of a slot of which Solidity uses a field.
	if whole := o.Find(Cell{at.Shape, wholeSlot}); whole != nil && !at.Field.IsText() {
		return m.Bits(m.content(whole, at.Keys), at.Field.Offset, at.Field.Bits)
	}
	if open := o.Find(at.Cell); open != nil {
		return m.content(open, at.Keys)
	}
	value := m.Read(o.deployed, at)
	for _, open := range o.cells[at.Shape] {
		if open.Field.Overlaps(at.Field) {
			value = m.overlay(value, at.Field, m.content(open, at.Keys), open.Field)
		}
	}
	return value
}

func (m *Machine) content(open *OpenCell, keys []*smt.Term) *smt.Term {
	// A key that may wrap is named without its carry, so that neighbours differ by a constant. The
	// two names of a key that did wrap are then unrelated, which only allows more states.
	if len(keys) == 1 && !open.Shape.IsArray() {
		if bare := m.withoutCarries(keys[0]); bare != keys[0] && isNearWord(bare) {
			keys = []*smt.Term{bare}
		}
	}
	if len(open.Parts) > 0 {
		word := m.Zero
		for _, part := range open.Parts {
			word = m.AddScaled(word, m.Unknown(open.nameOf(part), smt.Unsigned(part.Bits), keys...), smt.Pow2(part.Offset))
		}
		return word
	}
	if len(open.Values) == 0 {
		return m.Unknown(open.name, open.Range, keys...)
	}
	value := open.Values[0]
	which := m.Unknown(open.name, smt.Range{Min: m.Zero.Value, Max: m.Int(int64(len(open.Values) - 1)).Value, Default: m.Zero.Value}, keys...)
	for i, other := range open.Values[1:] {
		value = m.Ite(m.Eq(which, m.Int(int64(i+1))), other, value)
	}
	return value
}

func isNearWord(t *smt.Term) bool { return t.Min.BitLen() <= wordBits && t.Max.BitLen() <= wordBits+1 }

// KeyNamed returns the key that an argument of an open cell's unknown stands for.
func (m *Machine) KeyNamed(name *smt.Term) *smt.Term {
	if name.Fits(wordBits) || name != m.withoutCarries(name) || !isNearWord(name) {
		return name
	}
	return m.Sub(m.Word(name), m.Scale(m.Flag(m.Le(m.Const(smt.Pow2(wordBits)), name)), smt.Pow2(wordBits)))
}
