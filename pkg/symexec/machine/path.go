package machine

import (
	"math/big"
	"slices"

	"symexplainer/pkg/smt"
)

// path is a persistent list of the conditions under which a state is reached.
type path struct {
	parent *path
	cond   *smt.Term
	depth  int
	// subjects has a bit for what each condition so far is about, so that most questions need no scan.
	subjects [8]uint64
}

func (p *path) length() int {
	if p == nil {
		return 0
	}
	return p.depth
}

func (p *path) with(cond *smt.Term) *path {
	for _, part := range smt.Conjuncts(cond) {
		next := &path{parent: p, cond: part, depth: p.length() + 1}
		if p != nil {
			next.subjects = p.subjects
		}
		word, bit := subjectOf(part)
		next.subjects[word] |= bit
		p = next
	}
	return p
}

func subjectOf(cond *smt.Term) (word int, bit uint64) {
	if cond.Op == smt.OpNot {
		cond = cond.Args[0]
	}
	if cond.Op == smt.OpLe || cond.Op == smt.OpEq {
		cond = cond.Args[0]
	}
	return int(cond.ID >> 6 & 7), 1 << (cond.ID & 63)
}

func commonAncestor(p, q *path) *path {
	for p != q {
		if p.length() >= q.length() {
			p = p.parent
		} else {
			q = q.parent
		}
	}
	return p
}

// after lists, oldest first, the conditions that p adds to an ancestor.
func (p *path) after(ancestor *path) []*smt.Term {
	conds := make([]*smt.Term, p.length()-ancestor.length())
	for i := len(conds) - 1; i >= 0; i, p = i-1, p.parent {
		conds[i] = p.cond
	}
	return conds
}

func (m *Machine) since(ancestor, p *path) *smt.Term { return m.And(p.after(ancestor)...) }

// decide simplifies a condition by what the path already says.
func (m *Machine) decide(p *path, cond *smt.Term) *smt.Term {
	const depth = 2
	return m.decideTo(depth, p, cond)
}

func (m *Machine) decideTo(depth int, p *path, cond *smt.Term) *smt.Term {
	switch {
	case cond.Op <= smt.OpFalse || p == nil:
		return cond
	case cond.Op == smt.OpNot:
		return m.Not(m.decideTo(depth, p, cond.Args[0]))
	}
	word, bit := subjectOf(cond)
	for at := p; at != nil && at.subjects[word]&bit != 0; at = at.parent {
		switch {
		case at.cond == cond:
			return m.True
		case smt.Opposite(at.cond, cond):
			return m.False
		case cond.Op != smt.OpAnd:
			if known := m.compareBounds(at.cond, cond); known != nil {
				return known
			}
		}
	}
	if cond.Op == smt.OpAnd && depth > 0 {
		return m.Map(cond, func(part *smt.Term) *smt.Term { return m.decideTo(depth-1, p, part) })
	}
	return cond
}

// compareBounds decides a comparison from a fact about the same number, or returns nil.
func (m *Machine) compareBounds(fact, cond *smt.Term) *smt.Term {
	negated := fact.Op == smt.OpNot
	if negated {
		fact = fact.Args[0]
	}
	if fact.Op == smt.OpAnd || fact.Args[0] != cond.Args[0] {
		return nil
	}
	order := fact.Args[1].Value.Cmp(cond.Args[1].Value)
	switch {
	case fact.Op == smt.OpEq && !negated:
		return m.Bool(order == 0 || cond.Op == smt.OpLe && order < 0)
	case fact.Op == smt.OpLe && !negated && order < 0:
		return m.Bool(cond.Op == smt.OpLe)
	case fact.Op == smt.OpLe && negated && order >= 0:
		return m.False
	}
	return nil
}

// glance is a quick decide that only tells True and False from the rest. It gives up on a long
// conjunction at the first part of which the path says nothing.
func (m *Machine) glance(p *path, cond *smt.Term) *smt.Term {
	const short = 3
	if cond.Op != smt.OpAnd || len(cond.Args) <= short {
		return m.decideTo(1, p, cond)
	}
	if whole := m.decideTo(0, p, cond); whole != cond {
		return whole
	}
	for _, part := range cond.Args {
		if known := m.decideTo(0, p, part); known != m.True {
			return known
		}
	}
	return m.True
}

// resolve takes the branches of a number's outermost choices that the path has decided.
func (m *Machine) resolve(p *path, t *smt.Term) *smt.Term {
	switch t.Op {
	case smt.OpIte:
		switch m.glance(p, t.Args[0]) {
		case m.True:
			return m.resolve(p, t.Args[1])
		case m.False:
			return m.resolve(p, t.Args[2])
		}
	case smt.OpSum:
		return m.MapSum(t, func(atom *smt.Term) *smt.Term { return m.resolve(p, atom) })
	}
	return t
}

// upper returns a bound on a number, using the path.
func (m *Machine) upper(p *path, t *smt.Term) *big.Int {
	bound := t.Max
	switch t.Op {
	case smt.OpConst:
		return bound
	case smt.OpQuot:
		bound = new(big.Int).Div(m.upper(p, t.Args[0]), t.Value)
	case smt.OpSum:
		bound = new(big.Int).Set(t.Value)
		for i, atom := range t.Args {
			extreme := atom.Min
			if t.Coefs[i].Sign() > 0 {
				extreme = m.upper(p, atom)
			}
			bound.Add(bound, new(big.Int).Mul(t.Coefs[i], extreme))
		}
		return bound
	}
	for at := p; at != nil; at = at.parent {
		if implied := impliedBound(at.cond, t); implied != nil && implied.Cmp(bound) < 0 {
			bound = implied
		}
	}
	return bound
}

// impliedBound returns the most that an atom can be where a fact holds, or nil.
func impliedBound(fact, atom *smt.Term) *big.Int {
	negated := fact.Op == smt.OpNot
	if negated {
		fact = fact.Args[0]
	}
	if fact.Op != smt.OpLe && (fact.Op != smt.OpEq || negated) {
		return nil
	}
	sum, limit := fact.Args[0], fact.Args[1].Value
	if sum == atom && !negated {
		return limit
	}
	if sum.Op != smt.OpSum {
		return nil
	}
	at := slices.Index(sum.Args, atom)
	if at < 0 || (sum.Coefs[at].Sign() < 0) != negated {
		return nil
	}
	room := new(big.Int).Sub(limit, sum.Min)
	if negated {
		room.Sub(room.Sub(sum.Max, limit), smt.Pow2(0))
	}
	return room.Add(room.Div(room, new(big.Int).Abs(sum.Coefs[at])), atom.Min)
}

// Upper returns a bound on a number wherever a condition holds.
func (m *Machine) Upper(given, t *smt.Term) *big.Int { return m.upper((*path)(nil).with(given), t) }
