package smt

import (
	"maps"
	"math/big"
	"slices"
	"strings"
)

// Model gives each unknown a value, and so each term. It is not safe for concurrent use.
type Model struct {
	entries map[string]Entry
	// forced overrides terms' true values with those that the solver gave them.
	forced map[*Term]*big.Int
	values map[*Term]*big.Int
}

// Entry is the value of a variable, or of a function at some arguments.
type Entry struct {
	Name  string
	Args  []*big.Int
	Value *big.Int
}

// NewModel returns the model in which each unknown has its default.
func NewModel() *Model { return &Model{entries: map[string]Entry{}, values: map[*Term]*big.Int{}} }

func entryKey(name string, args []*big.Int) string {
	if len(args) == 0 {
		return name
	}
	var key strings.Builder
	key.WriteString(name)
	for _, arg := range args {
		key.WriteByte(' ')
		key.WriteString(arg.Text(16))
	}
	return key.String()
}

// Lookup returns the value of the unknown with a name, at some arguments.
func (m *Model) Lookup(name string, args ...*big.Int) (*big.Int, bool) {
	entry, ok := m.entries[entryKey(name, args)]
	return entry.Value, ok
}

// With returns a model in which an unknown has another value.
func (m *Model) With(unknown *Term, value *big.Int) *Model {
	changed := &Model{entries: maps.Clone(m.entries), values: make(map[*Term]*big.Int, len(m.values))}
	changed.set(unknown.Name, m.all(unknown.Args), value)
	return changed
}

// Renamed returns a model with to wherever this one has the value from, in arguments too.
func (m *Model) Renamed(from, to *big.Int) *Model {
	rename := func(v *big.Int) *big.Int {
		if same(v, from) {
			return to
		}
		return v
	}
	renamed := NewModel()
	for _, key := range slices.Sorted(maps.Keys(m.entries)) {
		entry := m.entries[key]
		args := make([]*big.Int, len(entry.Args))
		for i, arg := range entry.Args {
			args[i] = rename(arg)
		}
		renamed.set(entry.Name, args, rename(entry.Value))
	}
	return renamed
}

func (m *Model) set(name string, args []*big.Int, value *big.Int) {
	m.entries[entryKey(name, args)] = Entry{name, args, value}
}

// Holds reports whether a boolean is true.
func (m *Model) Holds(t *Term) bool { return m.Value(t).Sign() != 0 }

// Value returns a term's value; that of a boolean is 0 or 1. The result is shared.
func (m *Model) Value(t *Term) *big.Int {
	switch t.Op {
	case OpConst:
		return t.Value
	case OpNot:
		return truth(!m.Holds(t.Args[0]))
	}
	value := m.values[t]
	if value == nil {
		if value = m.forced[t]; value == nil {
			value = m.compute(t)
		}
		m.values[t] = value
	}
	return value
}

func truth(v bool) *big.Int {
	if v {
		return one
	}
	return zero
}

func (m *Model) all(terms []*Term) []*big.Int {
	values := make([]*big.Int, len(terms))
	for i, t := range terms {
		values[i] = m.Value(t)
	}
	return values
}

func (m *Model) compute(t *Term) *big.Int {
	switch t.Op {
	case OpTrue, OpFalse:
		return truth(t.Op == OpTrue)
	case OpAnd:
		return truth(!slices.ContainsFunc(t.Args, func(arg *Term) bool { return !m.Holds(arg) }))
	case OpLe:
		return truth(m.Value(t.Args[0]).Cmp(t.Args[1].Value) <= 0)
	case OpEq:
		return truth(same(m.Value(t.Args[0]), t.Args[1].Value))
	case OpUnknown:
		// A value outside the range would break what the simplifier took for granted.
		if value, ok := m.Lookup(t.Name, m.all(t.Args)...); ok && value.Cmp(t.Min) >= 0 && value.Cmp(t.Max) <= 0 {
			return value
		}
		return t.Value
	case OpSum:
		total, product := new(big.Int).Set(t.Value), new(big.Int)
		for i, arg := range t.Args {
			total.Add(total, product.Mul(t.Coefs[i], m.Value(arg)))
		}
		return total
	case OpIte:
		return m.Value(m.branch(t))
	case OpQuot:
		return new(big.Int).Div(m.Value(t.Args[0]), t.Value)
	case OpLow:
		return new(big.Int).And(m.Value(t.Args[0]), Mask(int(t.Width)))
	case OpHash:
		return keccak(m.all(t.Args), int(t.Width))
	default:
		return apply(t.Op, m.Value(t.Args[0]), m.Value(t.Args[1]))
	}
}

func (m *Model) branch(ite *Term) *Term {
	if m.Holds(ite.Args[0]) {
		return ite.Args[1]
	}
	return ite.Args[2]
}

// Support returns the terms that root's value rests on in this model, arguments first: it
// leaves out branches not taken, and all but one reason why a conjunction is false.
func (m *Model) Support(root *Term) []*Term {
	var support []*Term
	seen := map[*Term]bool{}
	var walk func(*Term)
	walk = func(t *Term) {
		if t.IsConst() || seen[t] {
			return
		}
		seen[t] = true
		switch {
		case t.Op == OpIte:
			walk(t.Args[0])
			walk(m.branch(t))
		case t.Op == OpAnd && !m.Holds(t):
			walk(t.Args[slices.IndexFunc(t.Args, func(arg *Term) bool { return !m.Holds(arg) })])
		default:
			for _, arg := range t.Args {
				walk(arg)
			}
		}
		support = append(support, t)
	}
	walk(root)
	return support
}
