package smt

import "math/big"

// Mul returns x * y.
func (b *Builder) Mul(x, y *Term) *Term {
	if y.leaves > 0 && (x.leaves == 0 || y.IsConst()) {
		x, y = y, x
	}
	if x.leaves > 0 {
		return b.overChoice(x, func(factor *Term) *Term { return b.Scale(y, factor.Value) })
	}
	for range 2 {
		if x.Op == OpSum && len(x.Args) == 1 && x.Value.Sign() == 0 {
			return b.Scale(b.Mul(x.Args[0], y), x.Coefs[0])
		}
		if x.Op == OpIte && (x.Args[1].IsZero() || x.Args[2].IsZero()) {
			return b.Ite(x.Args[0], b.Mul(x.Args[1], y), b.Mul(x.Args[2], y))
		}
		x, y = y, x
	}
	if x.ID > y.ID {
		x, y = y, x
	}
	t, isNew := b.intern(Term{Op: OpMul, Args: []*Term{x, y}})
	if isNew {
		t.Min = times(x.Min, y.Min)
		t.Max = t.Min
		for _, corner := range []*big.Int{times(x.Min, y.Max), times(x.Max, y.Min), times(x.Max, y.Max)} {
			t.Min, t.Max = Least(t.Min, corner), Greatest(t.Max, corner)
		}
	}
	return t
}

// Div returns x / y rounded down, and 0 where y is not positive.
func (b *Builder) Div(x, y *Term) *Term {
	if y.leaves > 0 {
		return b.overChoice(y, func(divisor *Term) *Term {
			if divisor.Value.Sign() <= 0 {
				return b.Zero
			}
			return b.Quot(x, divisor.Value)
		})
	}
	if x == b.Zero || y.Max.Sign() <= 0 {
		return b.Zero
	}
	if whole, rest := b.multiplesOf(x, y, choicesDeep); whole != b.Zero {
		return b.Add(b.Ite(b.Lt(b.Zero, y), whole, b.Zero), b.Div(rest, y))
	}
	t, isNew := b.intern(Term{Op: OpDiv, Args: []*Term{x, y}})
	if isNew {
		t.Min, t.Max = Least(x.Min, zero), Greatest(x.Max, zero)
	}
	return t
}

const choicesDeep = 5

// multiplesOf returns x as whole*y + rest. It looks into choices down to a depth.
func (b *Builder) multiplesOf(x, y *Term, depth int) (whole, rest *Term) {
	whole, rest = b.Zero, x
	l := linearOf(x)
	for i, atom := range l.atoms {
		var other *Term
		switch {
		case atom == y:
			other = b.One
		case atom.Op == OpMul && atom.Args[0] == y:
			other = atom.Args[1]
		case atom.Op == OpMul && atom.Args[1] == y:
			other = atom.Args[0]
		case atom.Op == OpIte && depth > 0:
			then, restOfThen := b.multiplesOf(atom.Args[1], y, depth-1)
			if restOfThen != b.Zero {
				continue
			}
			otherwise, restOfOther := b.multiplesOf(atom.Args[2], y, depth-1)
			if restOfOther != b.Zero {
				continue
			}
			other = b.Ite(atom.Args[0], then, otherwise)
		default:
			continue
		}
		whole, rest = b.AddScaled(whole, other, l.coefs[i]), b.Sub(rest, b.Scale(atom, l.coefs[i]))
	}
	return whole, rest
}

// Mod returns x modulo y, and 0 where y is not positive.
func (b *Builder) Mod(x, y *Term) *Term {
	if bits, ok := log2(y); ok {
		return b.Low(x, bits)
	}
	return b.Ite(b.Lt(b.Zero, y), b.Sub(x, b.Mul(b.Div(x, y), y)), b.Zero)
}

func log2(t *Term) (int, bool) {
	if !t.IsConst() || t.Value.Sign() <= 0 {
		return 0, false
	}
	return t.Value.BitLen() - 1, int(t.Value.TrailingZeroBits()) == t.Value.BitLen()-1
}

// Quot returns x / divisor rounded down, for a positive divisor.
func (b *Builder) Quot(x *Term, divisor *big.Int) *Term {
	if same(divisor, one) {
		return x
	}
	low, high := new(big.Int).Div(x.Min, divisor), new(big.Int).Div(x.Max, divisor)
	switch {
	case same(low, high):
		return b.Const(low)
	case x.Op == OpQuot:
		return b.Quot(x.Args[0], times(x.Value, divisor))
	case x.Op == OpIte && (splits(x) || x.Args[1].Op == OpSum || x.Args[2].Op == OpSum || isPacked(x)):
		return b.overBranches(OpQuot, x, b.Const(divisor).ID, func(t *Term) *Term { return b.Quot(t, divisor) })
	case x.Op == OpSum:
		if t := b.quotOfSum(linearOf(x), divisor); t != nil {
			return t
		}
	case x.Op == OpLow:
		if bits, ok := log2(b.Const(divisor)); ok {
			return b.Low(b.Quot(x.Args[0], divisor), int(x.Width)-bits)
		}
	}
	t, isNew := b.intern(Term{Op: OpQuot, Args: []*Term{x}, Value: divisor})
	if isNew {
		t.Min, t.Max = low, high
	}
	return t
}

func (b *Builder) overBranches(op Op, x *Term, by int32, f func(*Term) *Term) *Term {
	key := memoKey{op, x.ID, by}
	t := b.memo[key]
	if t == nil {
		t = b.Ite(x.Args[0], f(x.Args[1]), f(x.Args[2]))
		b.memo[key] = t
	}
	return t
}

// split returns l as unit*whole + rest, where rest has the atoms that are no multiple of unit
// and a constant in [0, unit).
func (l linear) split(unit *big.Int) (whole, rest linear) {
	whole.constant, rest.constant = new(big.Int).DivMod(l.constant, unit, new(big.Int))
	var remainder big.Int
	for i, coef := range l.coefs {
		if coef.CmpAbs(unit) >= 0 {
			if quotient, _ := new(big.Int).QuoRem(coef, unit, &remainder); remainder.Sign() == 0 {
				whole.push(l.atoms[i], quotient)
				continue
			}
		}
		rest.push(l.atoms[i], coef)
	}
	return whole, rest
}

// splitFields finds the highest boundary below 2^limit at which l is two packed fields.
func (l linear) splitFields(limit int) (whole, rest linear, bits int) {
	for _, coef := range l.coefs {
		if at := int(coef.TrailingZeroBits()); at > bits && at < limit {
			upper, lower := l.split(Pow2(at))
			if low, high := lower.bounds(); low.Sign() >= 0 && high.BitLen() <= at {
				whole, rest, bits = upper, lower, at
			}
		}
	}
	return whole, rest, bits
}

func (b *Builder) quotOfSum(l linear, divisor *big.Int) *Term {
	if whole, rest := l.split(divisor); len(whole.atoms) > 0 {
		return b.Add(b.sum(whole), b.Quot(b.sum(rest), divisor))
	}
	if whole, _, bits := l.splitFields(int(divisor.TrailingZeroBits()) + 1); bits > 0 {
		return b.Quot(b.sum(whole), new(big.Int).Rsh(divisor, uint(bits)))
	}
	return nil
}

// Low returns x modulo 2^bits.
func (b *Builder) Low(x *Term, bits int) *Term {
	switch {
	case x.Fits(bits):
		return x
	case x.IsConst():
		return b.Const(new(big.Int).And(x.Value, Mask(bits)))
	case bits == 0:
		return b.Zero
	case x.Op == OpLow:
		return b.Low(x.Args[0], bits)
	case x.Op == OpIte:
		return b.overBranches(OpLow, x, int32(bits), func(t *Term) *Term { return b.Low(t, bits) })
	case x.Op == OpSum:
		l := linearOf(x)
		if whole, rest := l.split(Pow2(bits)); len(whole.atoms) > 0 || whole.constant.Sign() > 0 {
			return b.Low(b.sum(rest), bits)
		}
		if whole, rest, at := l.splitFields(bits); at > 0 {
			return b.AddScaled(b.sum(rest), b.Low(b.sum(whole), bits-at), Pow2(at))
		}
	}
	t, isNew := b.intern(Term{Op: OpLow, Args: []*Term{x}, Width: int32(bits)})
	if isNew {
		t.Min, t.Max = zero, Mask(bits)
	}
	return t
}

// Bits returns width bits of x, from bit offset up.
func (b *Builder) Bits(x *Term, offset, width int) *Term {
	return b.Low(b.Quot(x, Pow2(offset)), width)
}

// Exp returns x to the power y, modulo 2^256, for a y that is not negative.
func (b *Builder) Exp(x, y *Term) *Term {
	const unrolled = 4
	if x.IsConst() && y.leaves > 0 {
		return b.overChoice(y, func(y *Term) *Term { return b.Const(apply(OpExp, x.Value, y.Value)) })
	}
	if n, ok := y.Small(); ok && n <= unrolled {
		power := b.One
		for range n {
			power = b.Mul(power, x)
		}
		return b.Low(power, 256)
	}
	t, isNew := b.intern(Term{Op: OpExp, Args: []*Term{x, y}})
	if isNew {
		t.Min, t.Max = zero, Mask(256)
	}
	return t
}

// BitAnd returns the bitwise and of the low 256 bits of x and y.
func (b *Builder) BitAnd(x, y *Term) *Term {
	if y.leaves > 0 && (x.leaves == 0 || y.IsConst()) {
		x, y = y, x
	}
	if x.leaves > 0 {
		return b.overChoice(x, func(mask *Term) *Term { return b.masked(y, mask.Value) })
	}
	common := new(big.Int).And(possibleBits(x), possibleBits(y))
	switch {
	case common.Sign() == 0:
		return b.Zero
	case x == y:
		return b.Low(x, 256)
	case same(common, one):
		return b.Flag(b.And(b.Ne(b.Low(x, 1), b.Zero), b.Ne(b.Low(y, 1), b.Zero)))
	case x.ID > y.ID:
		x, y = y, x
	}
	t, isNew := b.intern(Term{Op: OpBitAnd, Args: []*Term{x, y}})
	if isNew {
		t.Min, t.Max = zero, common
	}
	return t
}

// masked turns each run of ones in a mask into a field.
func (b *Builder) masked(x *Term, mask *big.Int) *Term {
	if x.IsConst() {
		return b.Const(apply(OpBitAnd, x.Value, mask))
	}
	possible := possibleBits(x)
	if x.Fits(256) && new(big.Int).AndNot(possible, mask).Sign() == 0 {
		return x
	}
	result := b.Zero
	for start := 0; start < possible.BitLen(); start++ {
		end := start
		for end < 256 && mask.Bit(end) == 1 {
			end++
		}
		if end > start {
			result = b.AddScaled(result, b.Bits(x, start, end-start), Pow2(start))
		}
		start = end
	}
	return result
}

// possibleBits returns a mask of those of the low 256 bits that may be set in t.
func possibleBits(t *Term) *big.Int {
	switch {
	case !t.Fits(256):
		return Mask(256)
	case t.IsConst():
		return t.Value
	case t.IsChoice():
		return new(big.Int).Or(possibleBits(t.Args[1]), possibleBits(t.Args[2]))
	case t.Op != OpSum || t.Value.Sign() < 0:
		return Mask(t.Max.BitLen())
	}
	bits := new(big.Int).Set(t.Value)
	for i, coef := range t.Coefs {
		part := new(big.Int).AndNot(Mask(times(coef, t.Args[i].Max).BitLen()), Mask(int(coef.TrailingZeroBits())))
		if coef.Sign() < 0 || t.Args[i].Min.Sign() < 0 || new(big.Int).And(bits, part).Sign() != 0 {
			return Mask(t.Max.BitLen())
		}
		bits.Or(bits, part)
	}
	return bits
}

// apply computes a binary operation that is not linear.
func apply(op Op, x, y *big.Int) *big.Int {
	result := new(big.Int)
	switch {
	case op == OpMul:
		result.Mul(x, y)
	case op == OpDiv && y.Sign() > 0:
		result.Div(x, y)
	case op == OpBitAnd:
		result.And(result.And(x, y), Mask(256))
	case op == OpExp && y.Sign() >= 0:
		result.Exp(new(big.Int).And(x, Mask(256)), y, Pow2(256))
	}
	return result
}
