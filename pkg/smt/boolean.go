package smt

import (
	"cmp"
	"math/big"
	"slices"
)

// Not returns the negation of x.
func (b *Builder) Not(x *Term) *Term {
	if x.negation == nil {
		x.negation, _ = b.intern(Term{Op: OpNot, Args: []*Term{x}})
		x.negation.negation = x
	}
	return x.negation
}

// Opposite reports whether one term is the negation of the other.
func Opposite(x, y *Term) bool { return x.negation == y }

// And returns the conjunction.
func (b *Builder) And(terms ...*Term) *Term {
	var buffer [16]*Term
	args := buffer[:0]
	for _, t := range terms {
		switch t.Op {
		case OpFalse:
			return b.False
		case OpTrue:
		case OpAnd:
			args = append(args, t.Args...)
		default:
			args = append(args, t)
		}
	}
	sortByID(args)
	args = slices.Compact(args)
	switch len(args) {
	case 0:
		return b.True
	case 1:
		return args[0]
	}
	if simpler := b.propagate(args); simpler != nil {
		return simpler
	}
	t, _ := b.intern(Term{Op: OpAnd, Args: args})
	return t
}

// sortByID is quick on the few, nearly sorted terms that most conjunctions have.
func sortByID(terms []*Term) {
	const few = 48
	if len(terms) > few {
		slices.SortFunc(terms, byID)
		return
	}
	for i := 1; i < len(terms); i++ {
		for j := i; j > 0 && terms[j-1].ID > terms[j].ID; j-- {
			terms[j-1], terms[j] = terms[j], terms[j-1]
		}
	}
}

// holdsTerm reports whether some terms, sorted by ID, include one.
func holdsTerm(sorted []*Term, t *Term) bool {
	if t == nil {
		return false
	}
	low, high := 0, len(sorted)
	for low < high {
		if middle := (low + high) / 2; sorted[middle].ID < t.ID {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low < len(sorted) && sorted[low] == t
}

func byID(x, y *Term) int { return cmp.Compare(x.ID, y.ID) }

// propagate uses each conjunct to simplify the others, and returns nil if none changes.
func (b *Builder) propagate(args []*Term) *Term {
	has := func(t *Term) bool { return holdsTerm(args, t) }
	for i, arg := range args {
		if arg.Op != OpNot {
			continue
		}
		inner := arg.Args[0]
		if has(inner) {
			return b.False
		}
		if inner.Op != OpAnd {
			continue
		}
		var simpler *Term
		if slices.ContainsFunc(inner.Args, func(t *Term) bool { return has(t.negation) }) {
			simpler = b.True
		} else if slices.ContainsFunc(inner.Args, has) {
			simpler = b.Not(b.And(slices.DeleteFunc(slices.Clone(inner.Args), has)...))
		}
		if simpler != nil {
			rest := slices.Clone(args)
			rest[i] = simpler
			return b.And(rest...)
		}
	}
	return nil
}

// Conjuncts returns the terms of which x is the conjunction.
func Conjuncts(x *Term) []*Term {
	switch x.Op {
	case OpAnd:
		return x.Args
	case OpTrue:
		return nil
	default:
		return []*Term{x}
	}
}

// Or returns the disjunction, with what all of its terms share taken out.
func (b *Builder) Or(terms ...*Term) *Term {
	var open []*Term
	for _, t := range terms {
		if t == b.True {
			return t
		}
		if t != b.False {
			open = append(open, t)
		}
	}
	switch len(open) {
	case 0:
		return b.False
	case 1:
		return open[0]
	}
	var shared []*Term
	for _, t := range Conjuncts(open[0]) {
		if !slices.ContainsFunc(open[1:], func(other *Term) bool { return !holdsTerm(Conjuncts(other), t) }) {
			shared = append(shared, t)
		}
	}
	for i, t := range open {
		if len(shared) > 0 {
			t = b.And(slices.DeleteFunc(slices.Clone(Conjuncts(t)), func(t *Term) bool { return holdsTerm(shared, t) })...)
		}
		open[i] = b.Not(t)
	}
	return b.And(append(shared, b.Not(b.And(open...)))...)
}

// Implies returns "if x then y".
func (b *Builder) Implies(x, y *Term) *Term { return b.Not(b.And(x, b.Not(y))) }

func (b *Builder) boolIte(cond, x, y *Term) *Term {
	return b.Or(b.And(cond, x), b.And(b.Not(cond), y))
}

// Le returns x <= y.
func (b *Builder) Le(x, y *Term) *Term {
	switch {
	case x.Max.Cmp(y.Min) <= 0:
		return b.True
	case x.Min.Cmp(y.Max) > 0:
		return b.False
	}
	difference := linearOf(x).addScaled(linearOf(y), minusOne)
	if len(difference.atoms) == 0 {
		return b.Bool(difference.constant.Sign() <= 0)
	}
	unit, rest := difference.factor()
	if unit.Sign() > 0 {
		return b.atMost(b.sum(rest), new(big.Int).Div(new(big.Int).Neg(difference.constant), unit))
	}
	// -u*s + c <= 0 is the negation of s <= (c-1)/u.
	limit := new(big.Int).Sub(difference.constant, one)
	return b.Not(b.atMost(b.sum(rest), limit.Div(limit, new(big.Int).Neg(unit))))
}

// Lt returns x < y.
func (b *Builder) Lt(x, y *Term) *Term { return b.Not(b.Le(y, x)) }

func (b *Builder) atMost(x *Term, limit *big.Int) *Term {
	switch {
	case x.Max.Cmp(limit) <= 0:
		return b.True
	case x.Min.Cmp(limit) > 0:
		return b.False
	case same(x.Min, limit):
		return b.equals(x, limit)
	case same(x.Max, plus(limit, one)):
		return b.Not(b.equals(x, x.Max))
	}
	bound := b.Const(limit)
	if splits(x) {
		return b.Ite(x.Args[0], b.Le(x.Args[1], bound), b.Le(x.Args[2], bound))
	}
	t, _ := b.intern(Term{Op: OpLe, Args: []*Term{x, bound}})
	return t
}

// splits reports whether comparing each branch of x costs no more than its size.
func splits(x *Term) bool { return x.Op == OpIte && (x.Args[1].leaves > 0 || x.Args[2].leaves > 0) }

// Eq returns x == y, for two numbers or two booleans.
func (b *Builder) Eq(x, y *Term) *Term {
	switch {
	case x == y:
		return b.True
	case x.IsBool():
		return b.boolIte(x, y, b.Not(y))
	case x.Max.Cmp(y.Min) < 0 || y.Max.Cmp(x.Min) < 0:
		return b.False
	}
	if x.Op == OpHash || y.Op == OpHash {
		if equal := b.equalHashes(x, y); equal != nil {
			return equal
		}
	}
	difference := linearOf(x).addScaled(linearOf(y), minusOne)
	if len(difference.atoms) == 0 {
		return b.Bool(difference.constant.Sign() == 0)
	}
	unit, rest := difference.factor()
	value, remainder := new(big.Int).QuoRem(difference.constant, unit, new(big.Int))
	if remainder.Sign() != 0 {
		return b.False
	}
	return b.equals(b.sum(rest), value.Neg(value))
}

// Ne returns x != y.
func (b *Builder) Ne(x, y *Term) *Term { return b.Not(b.Eq(x, y)) }

// EqAll returns the equality of two lists of one length.
func (b *Builder) EqAll(xs, ys []*Term) *Term {
	all := b.True
	for i := 0; i < len(xs) && all != b.False; i++ {
		all = b.And(all, b.Eq(xs[i], ys[i]))
	}
	return all
}

func (b *Builder) equals(x *Term, value *big.Int) *Term {
	if x.Min.Cmp(value) > 0 || x.Max.Cmp(value) < 0 {
		return b.False
	}
	constant := b.Const(value)
	switch {
	case x.IsConst():
		return b.True
	case splits(x):
		return b.Ite(x.Args[0], b.Eq(x.Args[1], constant), b.Eq(x.Args[2], constant))
	case constant == b.Zero && isPacked(x):
		return b.isBlank(x)
	case x.Fits(1) && constant == b.One:
		return b.Not(b.equals(x, zero))
	}
	t, _ := b.intern(Term{Op: OpEq, Args: []*Term{x, constant}})
	return t
}
