package smt

import (
	"math/big"
	"slices"
)

// isPacked reports whether a term is a word put together from fields, or a choice that ends in one.
func isPacked(x *Term) bool {
	const fewestFields, wideField = 3, 128
	for x.Op == OpIte {
		x = x.Args[2]
	}
	return x.Op == OpSum && len(x.Args) >= fewestFields && x.Value.Sign() == 0 &&
		slices.ContainsFunc(x.Coefs, func(coef *big.Int) bool { return coef.BitLen() > wideField }) &&
		!slices.ContainsFunc(x.Coefs, func(coef *big.Int) bool { return coef.Sign() < 0 }) &&
		!slices.ContainsFunc(x.Args, func(field *Term) bool { return field.Min.Sign() < 0 })
}

// isBlank says field by field that a packed word is 0, which spares the solver all arithmetic.
func (b *Builder) isBlank(x *Term) *Term {
	isZero := func(t *Term) *Term { return b.Eq(t, b.Zero) }
	if x.Op == OpIte {
		return b.overBranches(OpEq, x, b.Zero.ID, isZero)
	}
	fields := make([]*Term, len(x.Args))
	for i, field := range x.Args {
		fields[i] = isZero(field)
	}
	return b.And(fields...)
}
