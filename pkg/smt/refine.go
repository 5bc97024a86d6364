package smt

import (
	"math/big"
	"slices"
)

// refinements bounds how often Solve corrects the solver's guesses.
const refinements = 8

// Solve looks for values that truly satisfy a formula. The solver sees products, quotients and
// hashes as uninterpreted. Where it guesses one wrong, an argument is pinned to its value, which
// makes the operation linear, and the solver is asked again.
func (s *Solver) Solve(formula *Term, effort Effort) Result {
	b := s.builder
	known, pins := s.withLemmas(formula), b.True
	for range refinements {
		result := s.check(b.And(known, pins), effort, false)
		if result.Status != Sat {
			if pins == b.True {
				return result
			}
			pins = b.True
			continue
		}
		support := result.Model.Support(formula)
		model := result.Model.truthful(support)
		if model.Holds(formula) {
			return Result{Sat, model}
		}
		before := known
		for _, t := range support {
			if t.Op >= OpMul && !same(result.Model.Value(t), model.Value(t)) {
				pin, exact := b.pin(t, model)
				known, pins = b.And(known, b.Implies(pin, exact)), b.And(pins, pin)
			}
		}
		if known == before {
			break
		}
	}
	return Result{}
}

// Assignment returns a model with only the unknowns that a formula's value rests on.
func (m *Model) Assignment(formula *Term) *Model { return m.truthful(m.Support(formula)) }

// truthful returns the model with the solver's values for the unknowns in support, and true
// values for all else.
func (m *Model) truthful(support []*Term) *Model {
	model := NewModel()
	for _, t := range support {
		if t.Op == OpUnknown {
			args := model.all(t.Args)
			if _, known := model.Lookup(t.Name, args...); !known {
				model.set(t.Name, args, m.Value(t))
			}
		}
	}
	clear(model.values)
	return model
}

// pin returns a condition on t's arguments that is true in the model, and what t then is.
func (b *Builder) pin(t *Term, model *Model) (pin, exact *Term) {
	args := append([]*Term(nil), t.Args...)
	pin = b.True
	for i, arg := range t.Args {
		if t.Op == OpHash || t.Op == OpExp || i == simpler(t, model) {
			args[i] = b.Const(model.Value(arg))
			pin = b.And(pin, b.Eq(arg, args[i]))
		}
	}
	// The difference keeps the equality from being taken apart as one between hashes.
	return pin, b.Eq(b.Sub(t, b.rebuild(t, args)), b.Zero)
}

// simpler picks the argument of a binary operation that is more like a setting than an amount.
func simpler(t *Term, model *Model) int {
	x, y := t.Args[0], t.Args[1]
	switch {
	case t.Op == OpDiv || y.Op == OpQuot && x.Op != OpQuot && y.Value.BitLen() > 32:
		return 1
	case x.Op == OpQuot && x.Value.BitLen() > 32:
		return 0
	case x.Max.BitLen() <= 64 != (y.Max.BitLen() <= 64):
		if x.Max.BitLen() <= 64 {
			return 0
		}
		return 1
	case model.Value(x).CmpAbs(model.Value(y)) < 0:
		return 0
	}
	return 1
}

// withLemmas adds linear facts about a formula's operations that are not linear.
func (s *Solver) withLemmas(formula *Term) *Term {
	var hard []*Term
	s.builder.Walk(func(t *Term) bool {
		if t.Op >= OpMul && t.Op != OpHash {
			hard = append(hard, t)
		}
		return true
	}, formula)
	all := []*Term{formula}
	for _, t := range hard {
		if s.lemmas[t] == nil {
			s.lemmas[t] = s.builder.lemma(t)
		}
		all = append(all, s.lemmas[t])
		if t.Op == OpDiv {
			all = append(all, s.builder.quotientLemmas(t, hard)...)
		}
	}
	return s.builder.And(all...)
}

// quotientLemmas compare a quotient with the products that have its divisor as a factor.
func (b *Builder) quotientLemmas(quotient *Term, others []*Term) (lemmas []*Term) {
	const most = 6
	dividend, divisor := quotient.Args[0], quotient.Args[1]
	for _, product := range others {
		if at := slices.Index(product.Args, divisor); product.Op == OpMul && at >= 0 && len(lemmas) < most {
			lemmas = append(lemmas, b.Implies(b.Lt(b.Zero, divisor), b.Eq(b.Le(product, dividend), b.Le(product.Args[1-at], quotient))))
		}
	}
	return lemmas
}

func (b *Builder) lemma(t *Term) *Term {
	x, y := t.Args[0], t.Args[1]
	positive := func(v *Term) *Term { return b.Lt(b.Zero, v) }
	natural := func(v *Term) *Term { return b.Le(b.Zero, v) }
	switch t.Op {
	case OpMul:
		facts := []*Term{b.Implies(b.Or(b.Eq(x, b.Zero), b.Eq(y, b.Zero)), b.Eq(t, b.Zero)),
			b.Implies(b.And(positive(x), positive(y)), b.Le(b.Add(x, y), b.Add(t, b.One)))}
		for range 2 {
			if y.Max.BitLen() <= 128 {
				facts = append(facts, b.Implies(natural(x), b.Le(t, b.Scale(x, y.Max))))
			}
			if y.Op == OpSum && len(y.Args) == 1 {
				facts = append(facts, b.Eq(t, b.AddScaled(b.Scale(x, y.Value), b.Mul(x, y.Args[0]), y.Coefs[0])))
			}
			if x.Op == OpDiv && x.Args[1] == y {
				facts = append(facts, b.Implies(positive(y), b.And(b.Le(t, x.Args[0]), b.Lt(x.Args[0], b.Add(t, y)))))
			}
			x, y = y, x
		}
		return b.And(facts...)
	case OpDiv:
		return b.And(b.Implies(b.Not(positive(y)), b.Eq(t, b.Zero)),
			b.Implies(b.And(natural(x), positive(y)), b.And(natural(t), b.Le(t, x), b.Eq(b.Lt(x, y), b.Eq(t, b.Zero)))))
	case OpBitAnd:
		words := b.And(natural(x), natural(y), b.Le(x, b.Const(Mask(256))))
		return b.Implies(words, b.And(b.Le(t, x), b.Le(t, y), b.Implies(b.Eq(x, y), b.Eq(t, x))))
	default:
		return b.powerLemma(t, x, y)
	}
}

// powerLemma says that a power of a constant is not 0 while it fits a word.
func (b *Builder) powerLemma(t, base, exponent *Term) *Term {
	first := b.Implies(b.Eq(exponent, b.Zero), b.Eq(t, b.One))
	if !base.IsConst() || base.Value.Cmp(big.NewInt(2)) < 0 {
		return first
	}
	fits := b.And(b.Le(b.Zero, exponent), b.Le(exponent, b.Int(int64(LargestExponent(base.Value, 256)))))
	return b.And(first, b.Implies(fits, b.Lt(exponent, t)))
}

// LargestExponent returns the largest n for which base^n is below 2^bits. Base is at least 2.
func LargestExponent(base *big.Int, bits int) int {
	n := 0
	for power := new(big.Int).Set(base); power.BitLen() <= bits; power.Mul(power, base) {
		n++
	}
	return n
}
