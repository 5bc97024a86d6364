package symexec

import (
	"slices"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/symexec/machine"
)

// guess tries the rule's hints first.
func (a *analysis) guess(q *quarry, steps int) *smt.Model {
	for _, hint := range q.scene.Case.Hints {
		if a.Unguided {
			break
		}
		if model := a.solver.Guess(a.And(q.goal, q.scene.Holds(hint)), steps/2); model != nil {
			return model
		}
	}
	// What made the function run for one rule is often most of what another needs, and so are the
	// arguments that break the rule in some state.
	var starts []*smt.Model
	if earlier := a.reached[q.entry]; earlier != nil && steps >= plainGuess {
		starts = append(starts, earlier)
	}
	if q.model != nil && steps > plainGuess {
		starts = append(starts, q.model.Assignment(q.obligation.goal))
	}
	if sibling, known := a.broken[q.of]; known && steps >= plainGuess && len(sibling.tx.Args) > 0 {
		if model := a.solver.GuessFrom(sibling.retold(q.run.Tx), q.goal, steps); model != nil {
			return model
		}
	}
	for _, start := range append([]*smt.Model{smt.NewModel()}, starts...) {
		if model := a.solver.GuessFrom(start, q.goal, 2*steps/(2+len(starts))); model != nil {
			return model
		}
	}
	return nil
}

// precedent is a model in which one function breaks a case, with its judged call.
type precedent struct {
	model *smt.Model
	tx    *machine.Tx
}

// retold returns the model with its call made through another function. Functions that share a fault
// mostly end in the same parameters, and one that comes before those names the holder.
func (p precedent) retold(tx *machine.Tx) *smt.Model {
	model := p.model
	earlier := append([]machine.Value{{Word: p.tx.Caller}}, p.tx.Args...)
	for i, arg := range slices.Backward(tx.Args) {
		at := i + len(earlier) - len(tx.Args)
		if at < 0 || arg.Word == nil || earlier[at].Word == nil || !isUnknown(arg.Word) {
			continue
		}
		if value := p.model.Value(earlier[at].Word); value.Cmp(arg.Word.Max) <= 0 {
			model = model.With(arg.Word, value)
		}
	}
	return model
}
