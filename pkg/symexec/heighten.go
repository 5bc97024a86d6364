package symexec

import (
	"math/big"
	"slices"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/symexec/machine"
)

// highestMeasure is the whole of an amount, in basis points.
const highestMeasure = 10_000

// heighten looks for a model in which the story's measure is higher. A guess finds the calls that
// raise it at all, and their arguments are then pushed to their limits.
func (a *analysis) heighten(q *quarry, model *smt.Model) (*quarry, *smt.Model) {
	const tries = 3
	model = a.climb(q, model)
	deep := a.timelineAt(course{levelHeavy, !q.on.AvoidsWraps}).aim(q.obligation, q.run.Tx.Relayed)
	for range tries {
		reached := model.Value(q.scene.Measure())
		if reached.Cmp(big.NewInt(highestMeasure*99/100)) >= 0 {
			break
		}
		higher := a.solver.Guess(a.And(deep.goal, a.Lt(a.Const(reached), deep.scene.Measure())), plainGuess)
		if higher == nil {
			break
		}
		q, model = deep, a.climb(deep, higher)
	}
	kept := *q
	kept.goal = a.And(q.goal, a.Le(a.Const(model.Value(q.scene.Measure())), q.scene.Measure()))
	return &kept, model
}

// climb raises each number that the measure rests on, as far as the goal allows.
func (a *analysis) climb(q *quarry, model *smt.Model) *smt.Model {
	const mostBits = 20
	measure := q.scene.Measure()
	set := func(unknown *smt.Term, v *big.Int) bool {
		next := model.With(unknown, v)
		better := v.Cmp(unknown.Max) <= 0 && next.Value(measure).Cmp(model.Value(measure)) >= 0 &&
			next.Value(measure).Cmp(big.NewInt(highestMeasure)) <= 0 && next.Holds(q.goal)
		if better {
			model = next
		}
		return better
	}
	raise := func(unknown *smt.Term, bit int) bool {
		return set(unknown, new(big.Int).Add(model.Value(unknown), smt.Pow2(bit)))
	}
	// A second pass is for a rate that another argument had capped.
	for range 2 {
		for _, unknown := range model.Support(measure) {
			switch {
			case !isUnknown(unknown) || !isArgument(unknown) || isAddress(unknown) || isConstructorArgument(unknown):
			case slices.ContainsFunc(q.run.Tx.Args, func(arg machine.Value) bool { return arg.Word == unknown }):
				// A round amount loses nothing to rounding.
				set(unknown, big.NewInt(highestMeasure))
			default:
				bit := 0
				for bit < mostBits && raise(unknown, bit) {
					bit++
				}
				for bit--; bit >= 0; bit-- {
					raise(unknown, bit)
				}
			}
		}
	}
	return model
}
