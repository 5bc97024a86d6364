package smt

import (
	"math/big"
	"slices"
)

// circuit evaluates terms under an assignment that changes a little at a time, and can be undone.
type circuit struct {
	gates  []*gate
	tables map[string]*table
	// trail has the table of each assignment, in order.
	trail   []*table
	scratch big.Int
	// computed counts evaluations of gates.
	computed int
}

// gate is a term with its present value. Only a valid one's value is right.
type gate struct {
	*Term
	inputs []wire
	// users are the wires that have carried its value since that last changed.
	users []*wire
	table *table
	valid bool
	value *big.Int
	own   big.Int
	// failures counts the recent tries to change it that came to nothing.
	failures int
	// lookup stands among the table's users.
	lookup wire
}

type wire struct {
	from, to *gate
	listed   bool
}

// table has the values given to one unknown. Later entries hide earlier ones.
type table struct {
	users   []*wire
	entries []Entry
}

func (c *circuit) gateOf(t *Term) *gate {
	if missing := int(t.ID) + 1 - len(c.gates); missing > 0 {
		c.gates = append(c.gates, make([]*gate, missing)...)
	}
	if g := c.gates[t.ID]; g != nil {
		return g
	}
	g := &gate{Term: t}
	c.gates[t.ID] = g
	switch t.Op {
	case OpConst:
		g.valid, g.value = true, t.Value
	case OpUnknown:
		g.table = c.tableOf(t.Name)
		g.lookup.to = g
	}
	return g
}

func (c *circuit) tableOf(name string) *table {
	if c.tables[name] == nil {
		c.tables[name] = &table{}
	}
	return c.tables[name]
}

// input connects a gate to an argument when it is first needed, as most of a formula never is.
func (c *circuit) input(g *gate, i int) *gate {
	if g.inputs == nil {
		g.inputs = make([]wire, len(g.Args))
	}
	if g.inputs[i].from == nil {
		g.inputs[i] = wire{from: c.gateOf(g.Args[i]), to: g}
	}
	return g.inputs[i].from
}

func (c *circuit) holds(g *gate) bool { return c.valueOf(g).Sign() != 0 }

// valueOf returns a number that the next assignment may overwrite.
func (c *circuit) valueOf(g *gate) *big.Int {
	if !g.valid {
		g.value, g.valid = c.compute(g), true
		c.computed++
	}
	return g.value
}

func (c *circuit) argument(g *gate, i int) *big.Int {
	in := c.input(g, i)
	if w := &g.inputs[i]; !w.listed && in.Op != OpConst {
		w.listed, in.users = true, append(in.users, w)
	}
	return c.valueOf(in)
}

func (c *circuit) compute(g *gate) *big.Int {
	switch g.Op {
	case OpTrue, OpFalse:
		return truth(g.Op == OpTrue)
	case OpNot:
		return truth(c.argument(g, 0).Sign() == 0)
	case OpAnd:
		for i := range g.Args {
			if c.argument(g, i).Sign() == 0 {
				return zero
			}
		}
		return one
	case OpLe:
		return truth(c.argument(g, 0).Cmp(g.Args[1].Value) <= 0)
	case OpEq:
		return truth(c.argument(g, 0).Cmp(g.Args[1].Value) == 0)
	case OpUnknown:
		if !g.lookup.listed {
			g.lookup.listed, g.table.users = true, append(g.table.users, &g.lookup)
		}
		if at := c.entryOf(g); at >= 0 {
			return g.table.entries[at].Value
		}
		return g.Value
	case OpSum:
		g.own.Set(g.Value)
		for i, coef := range g.Coefs {
			switch value := c.argument(g, i); {
			case value.Sign() == 0:
			case coef.BitLen() > 1:
				g.own.Add(&g.own, c.scratch.Mul(coef, value))
			case coef.Sign() > 0:
				g.own.Add(&g.own, value)
			default:
				g.own.Sub(&g.own, value)
			}
		}
		return &g.own
	case OpIte:
		return c.argument(g, 2-c.argument(g, 0).Sign())
	case OpQuot:
		g.own.DivMod(c.argument(g, 0), g.Value, &c.scratch)
		return &g.own
	case OpLow:
		return g.own.And(c.argument(g, 0), Mask(int(g.Width)))
	case OpHash:
		return keccak(c.arguments(g), int(g.Width))
	default:
		return apply(g.Op, c.argument(g, 0), c.argument(g, 1))
	}
}

func (c *circuit) arguments(g *gate) []*big.Int {
	values := make([]*big.Int, len(g.Args))
	for i := range values {
		values[i] = new(big.Int).Set(c.argument(g, i))
	}
	return values
}

// entryOf returns the index of the entry that gives an unknown its value, or -1.
func (c *circuit) entryOf(g *gate) int {
	for at, entry := range slices.Backward(g.table.entries) {
		i := 0
		for i < len(g.Args) && i < len(entry.Args) && c.argument(g, i).Cmp(entry.Args[i]) == 0 {
			i++
		}
		if i == len(g.Args) && i == len(entry.Args) {
			return at
		}
	}
	return -1
}

func (c *circuit) set(g *gate, value *big.Int) {
	c.enter(g.table, Entry{g.Name, c.arguments(g), value})
}

func (c *circuit) enter(t *table, entry Entry) {
	t.entries, c.trail = append(t.entries, entry), append(c.trail, t)
	invalidate(&t.users)
}

func (c *circuit) load(model *Model) {
	for _, entry := range model.entries {
		c.enter(c.tableOf(entry.Name), entry)
	}
}

// undo takes back the assignments from the nth on.
func (c *circuit) undo(n int) {
	for _, changed := range c.trail[n:] {
		changed.entries = changed.entries[:len(changed.entries)-1]
		invalidate(&changed.users)
	}
	c.trail = c.trail[:n]
}

func invalidate(users *[]*wire) {
	for _, w := range *users {
		if w.listed = false; w.to.valid {
			w.to.valid = false
			invalidate(&w.to.users)
		}
	}
	*users = (*users)[:0]
}

func (c *circuit) model() *Model {
	model := NewModel()
	for _, changed := range c.trail {
		for _, entry := range changed.entries {
			model.set(entry.Name, entry.Args, entry.Value)
		}
	}
	return model
}
