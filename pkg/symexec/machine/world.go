package machine

import (
	"math/big"
	"slices"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/source"
)

// World is the state of the accounts whose code is known. It is immutable.
type World struct {
	// logs has the writes to each Shape, by its index.
	logs []*entry
	// opening, if set, gives what lies under the writes; else that is 0.
	opening *Opening
	// created are the contracts that the token deployed.
	created []creation
	// epoch names the last outside call that could change state.
	epoch *smt.Term
}

type creation struct {
	account, creator *Account
	exists           *smt.Term
}

// entry is a write of value to a field; or a choice between two lists of writes.
type entry struct {
	earlier *entry
	field   Field
	keys    []*smt.Term
	value   *smt.Term
	// added, if set, is how much the write adds to the old value. It is then read as that addition,
	// which cancels against the state before and the events that tell of it.
	added *smt.Term

	cond   *smt.Term
	chosen *entry

	memo []memoLoad
}

type memoLoad struct {
	field Field
	keys  []*smt.Term
	value *smt.Term
	// version is that of the opening under the writes.
	version int
}

// Field is some bits of a slot.
type Field struct{ Offset, Bits int }

// A stored string is kept as its length and its hash, in fields past the slot's own bits.
var (
	wholeSlot   = Field{0, wordBits}
	lengthField = Field{wordBits, 32}
	hashField   = Field{2 * wordBits, wordBits}
)

// IsText reports whether the field is a part of a stored string.
func (f Field) IsText() bool { return f.Offset >= wordBits }

// Overlaps reports whether two fields share a bit.
func (f Field) Overlaps(g Field) bool {
	return f.Offset < g.Offset+g.Bits && g.Offset < f.Offset+f.Bits
}

// Cell is one field of all the slots of a Shape: a variable, or one member of a mapping's entries.
type Cell struct {
	Shape *Shape
	Field Field
}

// Overlaps reports whether a write to one cell can show in the other.
func (c Cell) Overlaps(d Cell) bool { return c.Shape == d.Shape && c.Field.Overlaps(d.Field) }

// Access is one place in storage.
type Access struct {
	Cell
	Keys []*smt.Term
}

// Read is a load.
type Read struct {
	Access
	Span source.Span
}

// Write is a store. The value is at most Max.
type Write struct {
	Access
	Value *smt.Term
	Max   *big.Int
	Site  Site
	// Reads is how many reads the run had made by then.
	Reads int
}

// Empty returns the world before any deployment.
func (m *Machine) Empty() *World { return &World{epoch: m.Zero} }

// IsOpen reports whether a world stands for any state, and not one reached from deployment.
func (w *World) IsOpen() bool { return w.opening != nil }

func (w *World) log(shape *Shape) *entry {
	if shape.index < len(w.logs) {
		return w.logs[shape.index]
	}
	return nil
}

func (w *World) withLog(shape *Shape, log *entry) *World {
	changed := *w
	changed.logs = make([]*entry, max(len(w.logs), shape.index+1))
	copy(changed.logs, w.logs)
	changed.logs[shape.index] = log
	return &changed
}

func (w *World) with(at Access, value, added *smt.Term) *World {
	return w.withLog(at.Shape, &entry{earlier: w.log(at.Shape), field: at.Field, keys: at.Keys, value: value, added: added})
}

func (w *World) withCreation(c creation) *World {
	changed := *w
	changed.created = append(slices.Clip(w.created), c)
	return &changed
}

// Without returns the world with the token's writes to one space forgotten.
func (m *Machine) Without(w *World, space ir.Space) *World {
	for _, shape := range m.ordered {
		if shape.Space == space && (shape.Account == m.Token || space == ir.Transient) && w.log(shape) != nil {
			w = w.withLog(shape, nil)
		}
	}
	return w
}

// between returns the world as the next transaction finds it. Outside contracts may then answer
// as they did at first, except that nothing is known of their answers in an open world.
func (m *Machine) between(w *World) *World {
	next := *m.Without(w, ir.Transient)
	next.epoch = m.Flag(m.Bool(w.IsOpen()))
	return &next
}

// Choose returns the world that is a where cond holds, and b elsewhere.
func (m *Machine) Choose(cond *smt.Term, a, b *World) *World {
	switch {
	case a == b || cond == m.True:
		return a
	case cond == m.False:
		return b
	}
	merged := &World{logs: make([]*entry, max(len(a.logs), len(b.logs))), opening: a.opening, epoch: m.Ite(cond, a.epoch, b.epoch)}
	copy(merged.logs, a.logs)
	for i, chosen := range merged.logs {
		var other *entry
		if i < len(b.logs) {
			other = b.logs[i]
		}
		if chosen != other {
			merged.logs[i] = &entry{cond: cond, chosen: chosen, earlier: other}
		}
	}
	for _, c := range slices.Concat(a.created, b.created) {
		if !slices.ContainsFunc(merged.created, func(d creation) bool { return d.account == c.account }) {
			c.exists = m.Ite(cond, m.exists(a, c.account), m.exists(b, c.account))
			merged.created = append(merged.created, c)
		}
	}
	return merged
}

func (m *Machine) exists(w *World, account *Account) *smt.Term {
	for _, c := range w.created {
		if c.account == account {
			return c.exists
		}
	}
	return m.False
}

// Read returns what is stored at a place.
func (m *Machine) Read(w *World, at Access) *smt.Term {
	return m.readLog(w.opening, w.log(at.Shape), at)
}

func (m *Machine) readLog(opening *Opening, e *entry, at Access) *smt.Term {
	match := m.False
	for ; e != nil && e.cond == nil; e = e.earlier {
		if e.field.Overlaps(at.Field) {
			if match = m.EqAll(at.Keys, e.keys); match != m.False {
				break
			}
		}
	}
	switch {
	case e == nil:
		return m.readOpening(opening, at)
	case match == m.True && e.field == at.Field && e.added == nil:
		return e.value
	}
	for _, known := range e.memo {
		if known.version == opening.version() && known.field == at.Field && slices.Equal(known.keys, at.Keys) {
			return known.value
		}
	}
	value := m.readLog(opening, e.earlier, at)
	switch {
	case e.cond != nil:
		value = m.Ite(e.cond, m.readLog(opening, e.chosen, at), value)
	case e.field == at.Field && e.added != nil:
		value = m.Add(value, m.Ite(match, e.added, m.Zero))
	case e.field == at.Field:
		value = m.Ite(match, e.value, value)
	default:
		value = m.Ite(match, m.overlay(value, at.Field, e.value, e.field), value)
	}
	e.memo = append(e.memo, memoLoad{at.Field, at.Keys, value, opening.version()})
	return value
}

// overlay returns the value of one field after a write to another, which overlaps it.
func (m *Machine) overlay(value *smt.Term, field Field, written *smt.Term, writtenField Field) *smt.Term {
	low := max(field.Offset, writtenField.Offset)
	width := min(field.Offset+field.Bits, writtenField.Offset+writtenField.Bits) - low
	above := low + width - field.Offset
	result := m.AddScaled(m.Low(value, low-field.Offset), m.Bits(written, low-writtenField.Offset, width), smt.Pow2(low-field.Offset))
	return m.AddScaled(result, m.Bits(value, above, field.Bits-above), smt.Pow2(above))
}

// Agree reports whether two worlds have the same writes to all that a run read.
func Agree(a, b *World, run *Run) bool {
	if a.opening != b.opening {
		return false
	}
	for _, read := range run.Reads {
		if a.log(read.Shape) != b.log(read.Shape) {
			return false
		}
	}
	return true
}
