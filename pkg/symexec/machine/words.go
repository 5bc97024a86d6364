package machine

import (
	"math/big"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/ir"
)

const wordBits, addressBits = 256, 160

// derivation remembers how a word was made, so that the usual tests of it, such as c >= a after
// c = a + b, become the condition that they stand for.
type derivation struct {
	op   ir.Op
	x, y *smt.Term
	// wrapped is true where the true result did not fit.
	wrapped *smt.Term
}

func (m *Machine) derived(result *smt.Term, d derivation) *smt.Term {
	if !result.IsConst() && result != d.x && result != d.y && d.wrapped != m.False {
		m.derivations[result] = d
	}
	return result
}

func (m *Machine) nonZero(word *smt.Term) *smt.Term {
	if word.Op == smt.OpSum {
		switch d := m.derivations[word]; d.op {
		case ir.OpOr:
			return m.Or(m.nonZero(d.x), m.nonZero(d.y))
		case ir.OpXor, ir.OpSub:
			return m.Ne(d.x, d.y)
		}
	}
	return m.Ne(word, m.Zero)
}

func (m *Machine) less(x, y *smt.Term) *smt.Term {
	if d := m.derivations[x]; d.op == ir.OpAdd && (d.x == y || d.y == y) {
		return d.wrapped
	}
	if d := m.derivations[y]; d.op == ir.OpSub && d.x == x {
		return d.wrapped
	}
	return m.Lt(x, y)
}

func (m *Machine) equal(x, y *smt.Term) *smt.Term {
	for range 2 {
		if d := m.derivations[x]; d.op == ir.OpDiv && d.y == y {
			return m.Ite(m.Eq(d.x, m.Zero), m.Eq(y, m.Zero), m.Not(d.wrapped))
		}
		if y.IsZero() {
			return m.Not(m.nonZero(x))
		}
		x, y = y, x
	}
	return m.Eq(x, y)
}

// exceeds is true where a number is 2^bits or more.
func (m *Machine) exceeds(p *path, t *smt.Term, bits int) *smt.Term {
	if t.Max.Cmp(smt.Mask(bits)) <= 0 || m.upper(p, t).Cmp(smt.Mask(bits)) <= 0 {
		return m.False
	}
	return m.decide(p, m.Lt(m.Const(smt.Mask(bits)), t))
}

// tame returns a word as a term whose bounds are not far beyond a word's. Bounds know nothing of
// the checks on the path, so a chain of products would square them at each step.
func (m *Machine) tame(word *smt.Term) *smt.Term {
	if max(word.Min.BitLen(), word.Max.BitLen()) > 3*wordBits {
		return m.Low(word, wordBits)
	}
	return word
}

// unsigned returns the true sum, difference or product, and where it does not fit.
func (m *Machine) unsigned(p *path, op ir.Op, x, y *smt.Term, bits int) (exact, wraps *smt.Term) {
	switch op {
	case ir.OpSub:
		return m.Sub(x, y), m.decide(p, m.Lt(x, y))
	case ir.OpAdd:
		exact = m.Add(x, y)
	default:
		exact = m.Mul(x, y)
		if x.Op != smt.OpIte && y.Op != smt.OpIte && !x.IsConst() && !y.IsConst() {
			m.derivations[exact] = derivation{ir.OpMul, x, y, m.False}
		}
	}
	return exact, m.exceeds(p, exact, bits)
}

// wrap writes a wrapped result as the true one plus a multiple of 2^bits, which a later check
// or mask removes.
func (m *Machine) wrap(op ir.Op, x, y, exact, wraps *smt.Term, bits int) *smt.Term {
	if wraps == m.False {
		return exact
	}
	carry := m.Flag(wraps)
	switch op {
	case ir.OpSub:
		carry = m.Sub(m.Zero, carry)
	case ir.OpMul:
		carry = m.Ite(wraps, m.Quot(exact, smt.Pow2(bits)), m.Zero)
	}
	return m.derived(m.Sub(exact, m.Scale(carry, smt.Pow2(bits))), derivation{op, x, y, wraps})
}

func (m *Machine) wrapping(p *path, op ir.Op, x, y *smt.Term) *smt.Term {
	exact, wraps := m.unsigned(p, op, x, y, wordBits)
	return m.wrap(op, x, y, exact, wraps, wordBits)
}

func (m *Machine) divide(x, y *smt.Term) *smt.Term {
	d := m.derivations[x]
	if d.op != ir.OpMul || d.x != y && d.y != y {
		return m.Div(x, y)
	}
	other := d.x
	if other == y {
		other = d.y
	}
	quotient := m.Ite(m.Or(d.wrapped, m.Eq(y, m.Zero)), m.Div(x, y), other)
	return m.derived(quotient, derivation{ir.OpDiv, y, other, d.wrapped})
}

// Signed returns the number that a word stands for in two's complement.
func (m *Machine) Signed(word *smt.Term) *smt.Term {
	return m.Sub(word, m.Scale(m.Flag(m.Le(m.Const(smt.Pow2(wordBits-1)), word)), smt.Pow2(wordBits)))
}

// Word returns the two's complement of a number in [-2^255, 2^256).
func (m *Machine) Word(number *smt.Term) *smt.Term {
	return m.AddScaled(number, m.Flag(m.Lt(number, m.Zero)), smt.Pow2(wordBits))
}

func (m *Machine) signExtend(word *smt.Term, bits int) *smt.Term {
	if bits >= wordBits {
		return word
	}
	low := m.Low(word, bits)
	return m.AddScaled(low, m.Flag(m.Le(m.Const(smt.Pow2(bits-1)), low)), new(big.Int).Sub(smt.Pow2(wordBits), smt.Pow2(bits)))
}

// signed returns the true result of an operation on two's complement words.
func (m *Machine) signed(op ir.Op, x, y *smt.Term) *smt.Term {
	x, y = m.Signed(x), m.Signed(y)
	negated := func(cond, t *smt.Term) *smt.Term { return m.Ite(cond, m.Sub(m.Zero, t), t) }
	negativeX, negativeY := m.Lt(x, m.Zero), m.Lt(y, m.Zero)
	switch op {
	case ir.OpAdd:
		return m.Add(x, y)
	case ir.OpSub:
		return m.Sub(x, y)
	case ir.OpMul:
		return m.Mul(x, y)
	case ir.OpDiv:
		return negated(m.Ne(negativeX, negativeY), m.Div(negated(negativeX, x), negated(negativeY, y)))
	default:
		return negated(negativeX, m.Mod(negated(negativeX, x), negated(negativeY, y)))
	}
}

func (x *execution) arith(s *state, stmt *ir.Arith) *state {
	a, b := x.operand(s, stmt.X), x.operand(s, stmt.Y)
	if stmt.Op == ir.OpDiv || stmt.Op == ir.OpMod {
		if s = x.require(s, x.nonZero(b), "division by zero"); s == nil {
			return nil
		}
	}
	var result *smt.Term
	wraps := x.False
	switch {
	case stmt.Op == ir.OpExp:
		result, wraps = x.power(s, stmt, a, b)
	case stmt.Signed:
		exact, half := x.signed(stmt.Op, a, b), x.Const(smt.Pow2(stmt.Bits-1))
		wraps = x.Or(x.Le(half, exact), x.Lt(x.Add(exact, half), x.Zero))
		if result = x.Word(exact); !stmt.Checked {
			result = x.Ite(wraps, x.signExtend(x.Low(exact, wordBits), stmt.Bits), result)
		}
	case stmt.Op == ir.OpDiv:
		result = x.divide(a, b)
	case stmt.Op == ir.OpMod:
		result = x.Mod(a, b)
	default:
		if result, wraps = x.unsigned(s.path, stmt.Op, a, b, stmt.Bits); !stmt.Checked {
			if x.AvoidsWraps && wraps != x.True {
				x.keep(s, x.Not(wraps), Excluded, "arithmetic that wraps")
				wraps = x.False
			}
			result = x.wrap(stmt.Op, a, b, result, wraps, stmt.Bits)
		}
	}
	s.locals[stmt.Dst] = result
	if stmt.Checked {
		return x.require(s, x.Not(wraps), "arithmetic overflow")
	}
	if stmt.Op == ir.OpSub {
		x.run.Unchecked = append(x.run.Unchecked, x.frame.site)
	}
	if wraps != x.False {
		x.run.Wraps = append(x.run.Wraps, Wrap{wraps, stmt.Op, x.frame.site})
	}
	return s
}

func (x *execution) power(s *state, stmt *ir.Arith, base, exponent *smt.Term) (result, wraps *smt.Term) {
	bits, negative := stmt.Bits, x.False
	result = x.Low(x.Exp(base, exponent), bits)
	if stmt.Signed {
		result, negative = x.signExtend(result, bits), x.Lt(x.Signed(base), x.Zero)
		bits--
	}
	n, known := exponent.Small()
	switch {
	case !stmt.Checked:
		return result, x.False
	case negative != x.False:
		x.keep(s, x.Not(negative), Unmodelled, "a checked power of a negative number")
	}
	switch {
	case base.Fits(1):
		return result, x.False
	case base.IsConst():
		return result, x.Lt(x.Int(int64(smt.LargestExponent(base.Value, bits))), exponent)
	case known && n <= 1:
		return result, x.False
	case known:
		return result, x.Lt(x.Const(largestBase(min(n, wordBits+1), bits)), base)
	}
	return result, x.Ne(x.Input("power overflows", smt.Unsigned(1), base, exponent), x.Zero)
}

// largestBase returns the largest number whose nth power is below 2^bits.
func largestBase(n int64, bits int) *big.Int {
	base := new(big.Int)
	for bit := bits / int(n); bit >= 0; bit-- {
		if new(big.Int).Exp(base.SetBit(base, bit, 1), big.NewInt(n), nil).BitLen() > bits {
			base.SetBit(base, bit, 0)
		}
	}
	return base
}

// low returns the low bits of a word, which it leaves alone if the path shows that it fits.
func (m *Machine) low(p *path, word *smt.Term, bits int) *smt.Term {
	if bits >= wordBits || m.exceeds(p, word, bits) == m.False {
		return word
	}
	return m.Low(word, bits)
}

// withAddressSwapped returns word ^ (a ^ b) where the word is known to end in the address a, or nil.
func (m *Machine) withAddressSwapped(p *path, word *smt.Term, d derivation) *smt.Term {
	if d.op != ir.OpXor || !d.x.Fits(addressBits) || !d.y.Fits(addressBits) {
		return nil
	}
	held := m.Low(word, addressBits)
	for _, pair := range [][2]*smt.Term{{d.x, d.y}, {d.y, d.x}} {
		if m.decide(p, m.Eq(held, pair[0])) == m.True {
			return m.AddScaled(pair[1], m.Quot(word, smt.Pow2(addressBits)), smt.Pow2(addressBits))
		}
	}
	return nil
}

func (m *Machine) bitAnd(p *path, x, y *smt.Term) *smt.Term {
	if x.IsConst() {
		x, y = y, x
	}
	if y.IsConst() && y.Value.Cmp(smt.Mask(y.Value.BitLen())) == 0 {
		return m.low(p, x, y.Value.BitLen())
	}
	// Only the bits that both have matter, and of a packed word's low field the path may know more.
	if x.Fits(addressBits) {
		x, y = y, x
	}
	if !y.IsConst() && y.Fits(addressBits) && !y.Fits(addressBits-1) {
		x = m.low(p, x, addressBits)
	}
	return m.BitAnd(x, y)
}

func (m *Machine) shift(p *path, op ir.Op, by, word *smt.Term) *smt.Term {
	if by.IsChoice() {
		return m.Ite(by.Args[0], m.shift(p, op, by.Args[1], word), m.shift(p, op, by.Args[2], word))
	}
	if !by.IsConst() {
		factor := m.Exp(m.Int(2), by)
		switch op {
		case ir.OpShl:
			return m.wrapping(p, ir.OpMul, word, factor)
		case ir.OpShr:
			return m.Div(word, factor)
		}
		return m.Word(m.Div(m.Signed(word), m.Ite(m.Lt(by, m.Int(wordBits)), factor, m.Const(smt.Pow2(wordBits)))))
	}
	bits := wordBits
	if n, ok := by.Small(); ok && n < wordBits {
		bits = int(n)
	}
	switch op {
	case ir.OpShl:
		return m.Scale(m.low(p, word, wordBits-bits), smt.Pow2(bits))
	case ir.OpShr:
		return m.Quot(word, smt.Pow2(bits))
	}
	return m.Word(m.Quot(m.Signed(word), smt.Pow2(bits)))
}

// calculate returns the result of an instruction that needs only its arguments.
func (m *Machine) calculate(p *path, op ir.Op, args []*smt.Term) *smt.Term {
	x, y := args[0], args[len(args)-1]
	switch op {
	case ir.OpAdd, ir.OpSub, ir.OpMul:
		return m.wrapping(p, op, x, y)
	case ir.OpDiv:
		return m.divide(x, y)
	case ir.OpMod:
		return m.Mod(x, y)
	case ir.OpSDiv:
		return m.Word(m.signed(ir.OpDiv, x, y))
	case ir.OpSMod:
		return m.Word(m.signed(ir.OpMod, x, y))
	case ir.OpExp:
		return m.Exp(x, y)
	case ir.OpAddMod:
		return m.Mod(m.Add(x, args[1]), y)
	case ir.OpMulMod:
		return m.Mod(m.Mul(x, args[1]), y)
	case ir.OpLt:
		return m.Flag(m.less(x, y))
	case ir.OpGt:
		return m.Flag(m.less(y, x))
	case ir.OpSLt:
		return m.Flag(m.Lt(m.Signed(x), m.Signed(y)))
	case ir.OpSGt:
		return m.Flag(m.Lt(m.Signed(y), m.Signed(x)))
	case ir.OpEq:
		return m.Flag(m.equal(x, y))
	case ir.OpIsZero:
		return m.Flag(m.Not(m.nonZero(x)))
	default:
		return m.calculateBits(p, op, x, y)
	}
}

func (m *Machine) calculateBits(p *path, op ir.Op, x, y *smt.Term) *smt.Term {
	flags := x.Fits(1) && y.Fits(1)
	switch op {
	case ir.OpNot:
		return m.Sub(m.Const(smt.Mask(wordBits)), x)
	case ir.OpAnd:
		return m.bitAnd(p, x, y)
	case ir.OpOr:
		if flags {
			return m.Flag(m.Or(m.nonZero(x), m.nonZero(y)))
		}
		return m.derived(m.Sub(m.Add(x, y), m.bitAnd(p, x, y)), derivation{op: op, x: x, y: y})
	case ir.OpXor:
		if flags {
			return m.Flag(m.Ne(m.nonZero(x), m.nonZero(y)))
		}
		if d := m.derivations[y]; d.op == ir.OpXor && (d.x == x || d.y == x) {
			return m.Sub(m.Add(d.x, d.y), x)
		}
		if swapped := m.withAddressSwapped(p, x, m.derivations[y]); swapped != nil {
			return swapped
		}
		return m.derived(m.AddScaled(m.Add(x, y), m.bitAnd(p, x, y), big.NewInt(-2)), derivation{op: op, x: x, y: y})
	case ir.OpShl, ir.OpShr, ir.OpSar:
		return m.shift(p, op, x, y)
	case ir.OpByte:
		by := m.Scale(m.Sub(m.Int(31), x), big.NewInt(8))
		if inside := m.decide(p, m.Lt(x, m.Int(32))); inside != m.False {
			return m.Ite(inside, m.Low(m.shift(p, ir.OpShr, by, y), 8), m.Zero)
		}
		return m.Zero
	case ir.OpSignExtend:
		result := y
		for size := 31; size >= 1; size-- {
			if is := m.Eq(x, m.Int(int64(size-1))); is != m.False {
				result = m.Ite(is, m.signExtend(y, 8*size), result)
			}
		}
		return result
	}
	leadingZeros := m.Zero
	for bits := range wordBits {
		leadingZeros = m.Add(leadingZeros, m.Flag(m.Lt(x, m.Const(smt.Pow2(bits)))))
	}
	return leadingZeros
}
