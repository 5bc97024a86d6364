package smt

import "math/big"

// linear is a constant plus multiples of atoms, which are sorted by ID.
type linear struct {
	atoms    []*Term
	coefs    []*big.Int
	constant *big.Int
}

var unitCoefs = []*big.Int{one}

func linearOf(t *Term) linear {
	switch t.Op {
	case OpConst:
		return linear{constant: t.Value}
	case OpSum:
		return linear{t.Args, t.Coefs, t.Value}
	default:
		return linear{[]*Term{t}, unitCoefs, zero}
	}
}

// Linear returns a number as a constant plus multiples of terms that are not sums.
func Linear(t *Term) (atoms []*Term, coefs []*big.Int, constant *big.Int) {
	l := linearOf(t)
	return l.atoms, l.coefs, l.constant
}

func times(x, y *big.Int) *big.Int {
	switch {
	case x == one || y.Sign() == 0:
		return y
	case y == one || x.Sign() == 0:
		return x
	case x == minusOne && y == minusOne:
		return one
	}
	return new(big.Int).Mul(x, y)
}

func plus(x, y *big.Int) *big.Int {
	switch {
	case x.Sign() == 0:
		return y
	case y.Sign() == 0:
		return x
	}
	return new(big.Int).Add(x, y)
}

// addScaled returns l + factor*m.
func (l linear) addScaled(m linear, factor *big.Int) linear {
	out := linear{atoms: l.atoms, coefs: l.coefs, constant: plus(l.constant, times(factor, m.constant))}
	if len(m.atoms) == 0 {
		return out
	}
	size := len(l.atoms) + len(m.atoms)
	out.atoms, out.coefs = make([]*Term, 0, size), make([]*big.Int, 0, size)
	for i, j := 0, 0; i < len(l.atoms) || j < len(m.atoms); {
		switch {
		case j == len(m.atoms) || i < len(l.atoms) && l.atoms[i].ID < m.atoms[j].ID:
			out.push(l.atoms[i], l.coefs[i])
			i++
		case i == len(l.atoms) || m.atoms[j].ID < l.atoms[i].ID:
			out.push(m.atoms[j], times(factor, m.coefs[j]))
			j++
		default:
			out.push(l.atoms[i], plus(l.coefs[i], times(factor, m.coefs[j])))
			i++
			j++
		}
	}
	return out
}

func (l *linear) push(atom *Term, coef *big.Int) {
	if coef.Sign() != 0 {
		l.atoms, l.coefs = append(l.atoms, atom), append(l.coefs, coef)
	}
}

func (l linear) bounds() (low, high *big.Int) {
	low, high = new(big.Int).Set(l.constant), new(big.Int).Set(l.constant)
	var product big.Int
	for i, atom := range l.atoms {
		lowest, highest := atom.Min, atom.Max
		if l.coefs[i].Sign() < 0 {
			lowest, highest = highest, lowest
		}
		low.Add(low, product.Mul(lowest, l.coefs[i]))
		high.Add(high, product.Mul(highest, l.coefs[i]))
	}
	return low, high
}

// factor returns the atoms' part of l as unit*rest, where the coefficients of rest have no
// common divisor and the first is positive.
func (l linear) factor() (unit *big.Int, rest linear) {
	unit = one
	if l.coefs[0].BitLen() > 1 {
		unit = new(big.Int).Abs(l.coefs[0])
		for _, coef := range l.coefs[1:] {
			if unit.GCD(nil, nil, unit, coef).BitLen() == 1 {
				unit = one
				break
			}
		}
	}
	if l.coefs[0].Sign() < 0 {
		unit = times(unit, minusOne)
	}
	rest = linear{atoms: l.atoms, coefs: l.coefs, constant: zero}
	if unit != one {
		rest.coefs = make([]*big.Int, len(l.coefs))
		for i, coef := range l.coefs {
			rest.coefs[i] = new(big.Int).Quo(coef, unit)
		}
	}
	return unit, rest
}

func (b *Builder) sum(l linear) *Term {
	switch {
	case len(l.atoms) == 0:
		return b.Const(l.constant)
	case len(l.atoms) == 1 && l.constant.Sign() == 0 && same(l.coefs[0], one):
		return l.atoms[0]
	}
	t, isNew := b.intern(Term{Op: OpSum, Args: l.atoms, Coefs: l.coefs, Value: l.constant})
	if isNew {
		t.Min, t.Max = l.bounds()
	}
	return t
}

// Add returns x + y.
func (b *Builder) Add(x, y *Term) *Term { return b.AddScaled(x, y, one) }

// Sub returns x - y.
func (b *Builder) Sub(x, y *Term) *Term { return b.AddScaled(x, y, minusOne) }

// Scale returns factor * x.
func (b *Builder) Scale(x *Term, factor *big.Int) *Term { return b.AddScaled(b.Zero, x, factor) }

// AddScaled returns x + factor*y.
func (b *Builder) AddScaled(x, y *Term, factor *big.Int) *Term {
	switch {
	case y == b.Zero || factor.Sign() == 0:
		return x
	case x == b.Zero && same(factor, one):
		return y
	}
	return b.sum(linearOf(x).addScaled(linearOf(y), factor))
}

// MapSum rebuilds a sum from what f makes of each of its atoms.
func (b *Builder) MapSum(t *Term, f func(*Term) *Term) *Term {
	var change linear
	for i, atom := range t.Args {
		if mapped := f(atom); mapped != atom {
			if change.constant == nil {
				change = linearOf(t)
			}
			change = change.addScaled(linearOf(mapped).addScaled(linearOf(atom), minusOne), t.Coefs[i])
		}
	}
	if change.constant == nil {
		return t
	}
	return b.sum(change)
}

const maxChoiceLeaves = 12

// Ite returns x if cond holds, else y. Both are numbers, or both booleans.
func (b *Builder) Ite(cond, x, y *Term) *Term {
	switch {
	case cond == b.True || x == y:
		return x
	case cond == b.False:
		return y
	case x.IsBool():
		return b.boolIte(cond, x, y)
	case cond.Op == OpNot:
		return b.Ite(cond.Args[0], y, x)
	case x.Op == OpIte && x.Args[0] == cond:
		return b.Ite(cond, x.Args[1], y)
	case y.Op == OpIte && y.Args[0] == cond:
		return b.Ite(cond, x, y.Args[2])
	}
	if x.Op == OpSum || y.Op == OpSum {
		if t := b.factorIte(cond, linearOf(x), linearOf(y)); t != nil {
			return t
		}
	}
	t, isNew := b.intern(Term{Op: OpIte, Args: []*Term{cond, x, y}})
	if isNew {
		t.Min, t.Max = Least(x.Min, y.Min), Greatest(x.Max, y.Max)
		if x.leaves > 0 && y.leaves > 0 && x.leaves+y.leaves <= maxChoiceLeaves {
			t.leaves = x.leaves + y.leaves
		}
	}
	return t
}

// factorIte takes what two branches share out of their choice, so that a later difference
// cancels it. It returns nil where there is nothing to take.
func (b *Builder) factorIte(cond *Term, x, y linear) *Term {
	shared := linear{constant: zero}
	for i, j := 0, 0; i < len(x.atoms) && j < len(y.atoms); {
		switch {
		case x.atoms[i].ID < y.atoms[j].ID:
			i++
		case x.atoms[i].ID > y.atoms[j].ID:
			j++
		default:
			if same(x.coefs[i], y.coefs[j]) {
				shared.push(x.atoms[i], x.coefs[i])
			}
			i++
			j++
		}
	}
	if len(shared.atoms) > 0 {
		if same(x.constant, y.constant) {
			shared.constant = x.constant
		}
		rest := b.Ite(cond, b.sum(x.addScaled(shared, minusOne)), b.sum(y.addScaled(shared, minusOne)))
		return b.sum(shared.addScaled(linearOf(rest), one))
	}
	isZero := func(l linear) bool { return len(l.atoms) == 0 && l.constant.Sign() == 0 }
	if isZero(y) && x.coefs[0].Sign() < 0 || isZero(x) && y.coefs[0].Sign() < 0 {
		none := linear{constant: zero}
		return b.Scale(b.Ite(cond, b.sum(none.addScaled(x, minusOne)), b.sum(none.addScaled(y, minusOne))), minusOne)
	}
	return nil
}

// Flag returns 1 if cond holds, else 0.
func (b *Builder) Flag(cond *Term) *Term { return b.Ite(cond, b.One, b.Zero) }

// overChoice applies f to each constant of a choice.
func (b *Builder) overChoice(t *Term, f func(*Term) *Term) *Term {
	if t.Op == OpIte {
		return b.Ite(t.Args[0], b.overChoice(t.Args[1], f), b.overChoice(t.Args[2], f))
	}
	return f(t)
}
