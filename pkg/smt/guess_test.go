package smt

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestGuessedModelSatisfiesItsFormula(t *testing.T) {
	pool, err := NewPool()
	require.NoError(t, err)
	defer pool.Close()
	searched := 0
	rapid.Check(t, func(t *rapid.T) {
		s := &sample{t, NewBuilder(), NewModel()}
		solver := pool.NewSolver(t.Context(), s.b)
		defer solver.Close()
		// One solver takes several formulas, as in a scan, and each must start afresh.
		for range 5 {
			first, _ := s.boolean(2)
			second, _ := s.boolean(2)
			formula := s.b.And(first, second)
			if model := solver.Guess(formula, 1000); model != nil {
				require.True(t, model.Holds(formula))
				if !NewModel().Holds(formula) {
					searched++
				}
			}
		}
	})
	require.Positive(t, searched, "no formula needed a search")
}
