// Package smt builds, simplifies, evaluates and solves terms over true integers. It knows no
// Solidity.
//
// A [Builder] interns terms, so equal terms are one pointer, and simplifies as it builds: sums
// are linear forms, comparisons are normalised, and every number carries bounds. A [Solver] is a
// Z3 child process. A [Model] gives terms their values.
package smt

import (
	"hash/maphash"
	"math/big"
	"slices"
)

// Op is the kind of a term.
type Op uint8

// The kinds. Those up to OpEq are booleans; those from OpMul on are not linear.
const (
	OpTrue Op = iota
	OpFalse
	OpNot
	OpAnd
	OpLe // Args[0] <= Args[1], a constant
	OpEq // Args[0] == Args[1], a constant
	OpConst
	OpUnknown // a variable or, with Args, an uninterpreted function
	OpSum     // Value + sum of Coefs[i]*Args[i]
	OpIte
	OpQuot // Args[0] divided by the positive Value, rounded down
	OpLow  // Args[0] modulo 2^Width
	OpMul
	OpDiv
	OpBitAnd
	OpExp  // modulo 2^256
	OpHash // keccak of the first Width bytes of the words in Args
)

// Term is an interned boolean or integer expression. It is immutable.
type Term struct {
	Op Op
	// leaves counts the constants of a tree of OpIte that has no other leaves; else it is 0.
	leaves uint8
	ID     int32
	Width  int32
	Args   []*Term
	Coefs  []*big.Int
	// Value is a constant, a sum's constant part, a divisor, or an unknown's default.
	Value *big.Int
	Name  string
	// Min and Max bound a number, whatever its unknowns are.
	Min, Max *big.Int

	negation *Term
	sibling  *Term
}

// IsConst reports whether the term is a number's constant.
func (t *Term) IsConst() bool { return t.Op == OpConst }

// IsZero reports whether the term is the constant 0.
func (t *Term) IsZero() bool { return t.Op == OpConst && t.Value.Sign() == 0 }

// IsBool reports whether the term is a boolean.
func (t *Term) IsBool() bool { return t.Op <= OpEq }

// IsChoice reports whether the term is a small choice among constants.
func (t *Term) IsChoice() bool { return t.Op == OpIte && t.leaves > 0 }

// Small returns the value of a constant in [0, 2^62).
func (t *Term) Small() (int64, bool) {
	if t.Op == OpConst && t.Value.Sign() >= 0 && t.Value.BitLen() <= 62 {
		return t.Value.Int64(), true
	}
	return 0, false
}

// Fits reports whether the term is always in [0, 2^bits).
func (t *Term) Fits(bits int) bool { return t.Min.Sign() >= 0 && t.Max.BitLen() <= bits }

// Builder makes terms. It is not safe for concurrent use.
type Builder struct {
	True, False, Zero, One *Term
	// Watch, if set, is called now and then. It may panic to end work that has gone on too long.
	Watch func()

	lookups   int
	table     map[uint64]*Term
	small     [smallConstants]*Term
	count     int32
	memo      map[memoKey]*Term
	preimages map[*Term]Preimage
	hashes    []*Term
	marks     []uint32
	mark      uint32
}

const smallConstants = 512

type memoKey struct {
	op    Op
	x, by int32
}

// NewBuilder returns an empty Builder.
func NewBuilder() *Builder {
	b := &Builder{table: make(map[uint64]*Term, 1024), memo: map[memoKey]*Term{}, preimages: map[*Term]Preimage{}}
	b.True, _ = b.intern(Term{Op: OpTrue})
	b.False, _ = b.intern(Term{Op: OpFalse})
	b.True.negation, b.False.negation = b.False, b.True
	b.Zero, b.One = b.Int(0), b.Int(1)
	return b
}

// Size returns the number of terms made so far.
func (b *Builder) Size() int { return int(b.count) }

var nameSeed = maphash.MakeSeed()

func mix(h, v uint64) uint64 {
	h = (h ^ v) * 0x9E3779B97F4A7C15
	return h ^ h>>29
}

func mixInt(h uint64, v *big.Int) uint64 {
	for _, word := range v.Bits() {
		h = mix(h, uint64(word))
	}
	return mix(h, uint64(v.Sign()+2))
}

// intern returns the one term like t, and whether it is new. It copies the slices that it keeps.
func (b *Builder) intern(t Term) (*Term, bool) {
	const watchEvery = 512
	if b.lookups++; b.lookups%watchEvery == 0 && b.Watch != nil {
		b.Watch()
	}
	h := mix(uint64(t.Op)+1, uint64(t.Width))
	for _, arg := range t.Args {
		h = mix(h, uint64(arg.ID))
	}
	for _, coef := range t.Coefs {
		h = mixInt(h, coef)
	}
	if t.Op == OpUnknown {
		h = mix(h, maphash.String(nameSeed, t.Name))
	} else if t.Value != nil {
		h = mixInt(h, t.Value)
	}
	first := b.table[h]
	for other := first; other != nil; other = other.sibling {
		if other.Op == t.Op && other.Width == t.Width && other.Name == t.Name && slices.Equal(other.Args, t.Args) &&
			(t.Value == nil || t.Op == OpUnknown || same(other.Value, t.Value)) && slices.EqualFunc(other.Coefs, t.Coefs, same) {
			return other, false
		}
	}
	made := &Term{Op: t.Op, ID: b.count, Width: t.Width, Args: slices.Clone(t.Args), Coefs: slices.Clone(t.Coefs),
		Value: t.Value, Name: t.Name, sibling: first}
	b.count++
	b.table[h] = made
	return made, true
}

func same(x, y *big.Int) bool { return x == y || x.Cmp(y) == 0 }

// Int returns a constant.
func (b *Builder) Int(v int64) *Term {
	if v >= 0 && v < smallConstants && b.small[v] != nil {
		return b.small[v]
	}
	return b.Const(big.NewInt(v))
}

// Const returns a constant. The caller must not change v afterwards.
func (b *Builder) Const(v *big.Int) *Term {
	isSmall := v.IsUint64() && v.Uint64() < smallConstants
	if isSmall && b.small[v.Uint64()] != nil {
		return b.small[v.Uint64()]
	}
	t, isNew := b.intern(Term{Op: OpConst, Value: v})
	if isNew {
		t.Min, t.Max, t.leaves = v, v, 1
	}
	if isSmall {
		b.small[v.Uint64()] = t
	}
	return t
}

// Bool returns True or False.
func (b *Builder) Bool(v bool) *Term {
	if v {
		return b.True
	}
	return b.False
}

// Range is what an unknown may be. Default is its value in a model that says nothing of it.
type Range struct{ Min, Max, Default *big.Int }

// Unsigned returns the range of a number of bits.
func Unsigned(bits int) Range { return Range{Min: zero, Max: Mask(bits), Default: zero} }

// Unknown returns a variable or, with args, the value of an uninterpreted function. One name
// must always come with the same range.
func (b *Builder) Unknown(name string, r Range, args ...*Term) *Term {
	if same(r.Min, r.Max) {
		return b.Const(r.Min)
	}
	t, isNew := b.intern(Term{Op: OpUnknown, Name: name, Args: args, Value: r.Default})
	if isNew {
		t.Min, t.Max = r.Min, r.Max
	}
	return t
}

var (
	zero     = big.NewInt(0)
	one      = big.NewInt(1)
	minusOne = big.NewInt(-1)

	powers, masks = powerTables()
)

const tabledPowers = 257

func powerTables() (powers, masks [tabledPowers]*big.Int) {
	for i := range powers {
		powers[i] = new(big.Int).Lsh(big.NewInt(1), uint(i))
		masks[i] = new(big.Int).Sub(powers[i], powers[0])
	}
	return powers, masks
}

// Pow2 returns 2^n. The result is shared.
func Pow2(n int) *big.Int {
	if n < tabledPowers {
		return powers[n]
	}
	return new(big.Int).Lsh(one, uint(n))
}

// Mask returns 2^n - 1. The result is shared.
func Mask(n int) *big.Int {
	if n < tabledPowers {
		return masks[n]
	}
	return new(big.Int).Sub(Pow2(n), one)
}

// Least returns the smaller number.
func Least(x, y *big.Int) *big.Int {
	if x.Cmp(y) <= 0 {
		return x
	}
	return y
}

// Greatest returns the larger number.
func Greatest(x, y *big.Int) *big.Int {
	if x.Cmp(y) >= 0 {
		return x
	}
	return y
}
