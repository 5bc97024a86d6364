package smt

import (
	"context"
	"fmt"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// sample draws a term together with its value, computed without the simplifier.
type sample struct {
	t     *rapid.T
	b     *Builder
	model *Model
}

func (s *sample) constant(bits int) *big.Int {
	switch rapid.IntRange(0, 3).Draw(s.t, "shape") {
	case 0:
		return new(big.Int).And(big.NewInt(rapid.Int64Range(0, 5).Draw(s.t, "small")), Mask(bits))
	case 1:
		return Pow2(rapid.IntRange(0, bits-1).Draw(s.t, "power"))
	case 2:
		return new(big.Int).AndNot(Mask(rapid.IntRange(0, bits).Draw(s.t, "top")), Mask(rapid.IntRange(0, bits).Draw(s.t, "bottom")))
	}
	return new(big.Int).And(new(big.Int).SetBytes(rapid.SliceOfN(rapid.Byte(), 0, 32).Draw(s.t, "bytes")), Mask(bits))
}

func (s *sample) number(depth int) (*Term, *big.Int) {
	b, v := s.b, new(big.Int)
	kind := rapid.IntRange(0, min(1+depth*12, 12)).Draw(s.t, "kind")
	switch kind {
	case 0:
		c := s.constant(256)
		return b.Const(c), c
	case 1:
		bits := rapid.SampledFrom([]int{1, 8, 64, 160, 256}).Draw(s.t, "bits")
		x := b.Unknown(fmt.Sprint("x", bits, rapid.Bool().Draw(s.t, "twin")), Unsigned(bits))
		if _, known := s.model.Lookup(x.Name); !known {
			s.model.set(x.Name, nil, s.constant(bits))
		}
		value, _ := s.model.Lookup(x.Name)
		return x, value
	}
	x, vx := s.number(depth - 1)
	y, vy := s.number(depth - 1)
	shift := rapid.SampledFrom([]int{0, 1, 8, 64, 96, 160, 255}).Draw(s.t, "shift")
	switch kind {
	case 2:
		return b.Add(x, y), v.Add(vx, vy)
	case 3:
		return b.Sub(x, y), v.Sub(vx, vy)
	case 4:
		return b.Mul(x, y), v.Mul(vx, vy)
	case 5:
		return b.Div(x, y), apply(OpDiv, vx, vy)
	case 6:
		if vy.Sign() > 0 {
			v.Mod(vx, vy)
		}
		return b.Mod(x, y), v
	case 7:
		return b.Low(x, shift), v.And(vx, Mask(shift))
	case 8:
		return b.Quot(x, Pow2(shift)), v.Rsh(vx, uint(shift))
	case 9, 10:
		return b.AddScaled(x, y, Pow2(shift)), v.Add(vx, v.Lsh(vy, uint(shift)))
	case 11:
		return b.BitAnd(x, y), v.And(v.And(vx, vy), Mask(256))
	}
	cond, holds := s.boolean(depth - 1)
	if holds {
		return b.Ite(cond, x, y), vx
	}
	return b.Ite(cond, x, y), vy
}

func (s *sample) boolean(depth int) (*Term, bool) {
	kind := rapid.IntRange(0, min(2+depth*4, 6)).Draw(s.t, "kind")
	if kind <= 2 {
		x, vx := s.number(depth)
		y, vy := s.number(depth)
		order := vx.Cmp(vy)
		return []*Term{s.b.Le(x, y), s.b.Lt(x, y), s.b.Eq(x, y)}[kind], []bool{order <= 0, order < 0, order == 0}[kind]
	}
	x, vx := s.boolean(depth - 1)
	y, vy := s.boolean(depth - 1)
	return []*Term{s.b.And(x, y), s.b.Or(x, y), s.b.Implies(x, y), s.b.Eq(x, y)}[kind-3], []bool{vx && vy, vx || vy, !vx || vy, vx == vy}[kind-3]
}

func TestSimplifyingKeepsValueAndBounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := &sample{t, NewBuilder(), NewModel()}
		for range 10 {
			term, want := s.number(4)
			require.Equal(t, want.String(), s.model.Value(term).String())
			require.True(t, term.Min.Cmp(want) <= 0 && want.Cmp(term.Max) <= 0, "bounds")
		}
	})
}

func TestSimplifyingKeepsTruth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := &sample{t, NewBuilder(), NewModel()}
		for range 10 {
			term, want := s.boolean(3)
			require.Equal(t, want, s.model.Holds(term))
		}
	})
}

func TestSolverNeverRefutesWhatHasAModel(t *testing.T) {
	pool, err := NewPool()
	require.NoError(t, err)
	defer pool.Close()
	rapid.Check(t, func(t *rapid.T) {
		s := &sample{t, NewBuilder(), NewModel()}
		formula := s.b.True
		for range 3 {
			term, holds := s.boolean(2)
			formula = s.b.And(formula, s.b.Eq(term, s.b.Bool(holds)))
		}
		solver := pool.NewSolver(context.Background(), s.b)
		defer solver.Close()
		result := solver.Solve(formula, 20_000)
		require.NotEqual(t, Unsat, result.Status)
		if result.Status == Sat {
			require.True(t, result.Model.Holds(formula))
		}
	})
}

func TestSolvePinsProductsAndHashes(t *testing.T) {
	pool, err := NewPool()
	require.NoError(t, err)
	defer pool.Close()
	b := NewBuilder()
	solver := pool.NewSolver(context.Background(), b)
	defer solver.Close()
	amount, rate, root := b.Unknown("amount", Unsigned(256)), b.Unknown("rate", Unsigned(8)), b.Unknown("root", Unsigned(256))
	fee := b.Quot(b.Mul(amount, rate), big.NewInt(100))

	for _, formula := range []*Term{b.Lt(b.Int(1000), fee), b.Eq(root, b.Hash([]*Term{amount}, 32))} {
		result := solver.Solve(formula, 100_000)
		require.Equal(t, Sat, result.Status)
		require.True(t, result.Model.Holds(formula))
	}
	require.Equal(t, Unsat, solver.Refute(b.Lt(b.Scale(amount, big.NewInt(3)), fee), 100_000).Status)
}
