package smt

import (
	"math/big"
	"slices"
)

// interval is the numbers from low to high.
type interval struct{ low, high *big.Int }

func (r interval) has(v *big.Int) bool { return v.Cmp(r.low) >= 0 && v.Cmp(r.high) <= 0 }

func (r interval) isEmpty() bool { return r.low.Cmp(r.high) > 0 }

func (r interval) within(t *Term) interval {
	return interval{Greatest(r.low, t.Min), Least(r.high, t.Max)}
}

func (r interval) nearest(v *big.Int) *big.Int { return Least(Greatest(v, r.low), r.high) }

func (r interval) shifted(by *big.Int) interval {
	return interval{new(big.Int).Add(r.low, by), new(big.Int).Add(r.high, by)}
}

// over returns the numbers whose product with a factor is in r.
func (r interval) over(factor *big.Int) interval {
	if factor.Sign() < 0 {
		r, factor = interval{new(big.Int).Neg(r.high), new(big.Int).Neg(r.low)}, new(big.Int).Neg(factor)
	}
	if same(factor, one) {
		return r
	}
	low := new(big.Int).Neg(r.low)
	return interval{low.Neg(low.Div(low, factor)), new(big.Int).Div(r.high, factor)}
}

// undivided returns the numbers whose quotient by a divisor is in r.
func (r interval) undivided(divisor *big.Int) interval {
	high := new(big.Int).Add(r.high, one)
	return interval{new(big.Int).Mul(r.low, divisor), high.Sub(high.Mul(high, divisor), one)}
}

// reach brings a number into an interval, or fails and changes nothing.
func (g *guesser) reach(number *gate, target interval) bool {
	if target = target.within(number.Term); target.isEmpty() {
		return false
	}
	if target.has(g.valueOf(number)) {
		return true
	}
	// A move may change other parts of the number too, and so fall short.
	const moves = 2
	return g.attempt(true, func() bool {
		for range moves {
			if g.spent() || !g.move(number, target) {
				return false
			}
			if target.has(g.valueOf(number)) {
				return true
			}
		}
		return false
	})
}

func (g *guesser) move(number *gate, target interval) bool {
	switch number.Op {
	case OpUnknown:
		return g.moveUnknown(number, target)
	case OpSum, OpIte:
		return g.moveLinear(number, target, nil, 0)
	case OpQuot:
		return g.reach(g.input(number, 0), target.undivided(number.Value))
	case OpLow:
		return g.reach(g.input(number, 0), target.shifted(new(big.Int).Sub(g.argument(number, 0), g.valueOf(number))))
	case OpMul:
		return g.either(func() bool { return g.moveFactor(number, 0, target) }, func() bool { return g.moveFactor(number, 1, target) })
	case OpDiv:
		return g.moveQuotient(number, target)
	case OpExp:
		base := g.argument(number, 0)
		if base.Cmp(one) <= 0 {
			return g.reach(g.input(number, 0), interval{big.NewInt(2), number.Args[0].Max})
		}
		n := big.NewInt(int64(LargestExponent(base, target.nearest(g.valueOf(number)).BitLen())))
		if apply(OpExp, base, n).Cmp(target.low) < 0 {
			n.Add(n, one)
		} else if apply(OpExp, base, n).Cmp(target.high) > 0 {
			n.Sub(n, one)
		}
		return g.reach(g.input(number, 1), interval{n, n})
	case OpBitAnd:
		side := g.random.IntN(2)
		bits := target.nearest(g.valueOf(number))
		if other := g.argument(number, 1-side); bits.Sign() > 0 && target.has(other) {
			bits = new(big.Int).Set(other)
		}
		return g.reach(g.input(number, side), interval{bits, bits})
	}
	return false
}

// moveUnknown prefers the smallest change, and otherwise leaves some room.
func (g *guesser) moveUnknown(unknown *gate, target interval) bool {
	now := g.valueOf(unknown)
	near := new(big.Int).Set(target.nearest(now))
	far := new(big.Int).Sub(near, now)
	if far.Sign() > 0 {
		far.Add(near, far.Lsh(far, uint(g.random.IntN(4)*g.random.IntN(12))))
	} else {
		far.Rsh(near, 1)
	}
	candidates := slices.CompactFunc([]*big.Int{near, target.nearest(far)}, same)
	if g.random.IntN(4) == 0 {
		slices.Reverse(candidates)
	}
	return slices.ContainsFunc(candidates, func(v *big.Int) bool {
		return g.attempt(v == candidates[len(candidates)-1], func() bool { return g.assign(unknown, v) })
	})
}

func (g *guesser) moveFactor(product *gate, side int, target interval) bool {
	other := g.input(product, 1-side)
	if g.valueOf(other).Sign() == 0 && !g.reach(other, interval{one, other.Max}) {
		return false
	}
	return g.reach(g.input(product, side), target.over(g.valueOf(other)))
}

func (g *guesser) moveQuotient(quotient *gate, target interval) bool {
	dividend, divisor := g.input(quotient, 0), g.input(quotient, 1)
	if g.valueOf(divisor).Sign() <= 0 {
		return g.reach(divisor, interval{one, divisor.Max})
	}
	return g.attempt(false, func() bool { return g.reach(dividend, target.undivided(g.valueOf(divisor))) }) || g.attempt(true, func() bool {
		needed := interval{plus(apply(OpDiv, g.valueOf(dividend), plus(target.high, one)), one), divisor.Max}
		if target.low.Sign() > 0 {
			needed.high = apply(OpDiv, g.valueOf(dividend), target.low)
		}
		return !needed.has(g.valueOf(divisor)) && g.reach(divisor, needed)
	})
}
