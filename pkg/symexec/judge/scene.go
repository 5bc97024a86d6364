package judge

import (
	"slices"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/symexec/machine"
)

// Scene is one case of a rule, set against one run.
type Scene struct {
	*Judge
	Case *semantic.Case
	Run  *machine.Run
	// Broken is true where the case's condition holds. It means that only where Followed is true.
	Broken *smt.Term
	// Cuts are those of the calls that the condition makes, and not those of Run.
	Cuts []machine.Cut
	// Looks are those calls, in order.
	Looks []Look

	target *semantic.Target
	scope  *binding
	// isGetter is set where false is an answer of the judged function, and not a refusal.
	isGetter bool
	depth    int
}

// Look is a call that a rule makes to see the token.
type Look struct {
	Run    *machine.Run
	Getter bool
	// During is the call in which the look is taken, if it is neither before nor after the run.
	During *machine.OutsideCall
}

// binding is a persistent list of variables' values.
type binding struct {
	outer    *binding
	variable *semantic.Variable
	value    value
}

// moment is where an expression is evaluated.
type moment struct {
	scope *binding
	// world is nil before deployment.
	world   *machine.World
	effects []*machine.Effect
	during  *machine.OutsideCall
}

func (at moment) with(variable *semantic.Variable, v value) moment {
	at.scope = &binding{at.scope, variable, v}
	return at
}

// Consider evaluates a case on a run. Target is nil for a case about any function.
func (j *Judge) Consider(c *semantic.Case, target *semantic.Target, run *machine.Run) *Scene {
	s := &Scene{Judge: j, Case: c, Run: run, target: target, isGetter: target != nil && target.Decl.View}
	at := s.after()
	if target != nil {
		for i, variable := range target.Args {
			at = at.with(variable, s.fromABI(run.Tx.Entry.Params[i].Type, run.Tx.Args[i]))
		}
		for _, with := range target.With {
			at = at.with(with.Variable, s.eval(with.Value, at))
		}
	}
	for _, variable := range c.For {
		// Cases share unknowns of one name, and so the looks that they take with them.
		name := "some " + variable.ABI.String() + " " + variable.Name
		if _, made := j.unknowns[name]; !made {
			j.unknowns[name] = j.Fresh(name, variable.ABI)
		}
		at = at.with(variable, s.fromABI(variable.ABI, j.unknowns[name]))
	}
	s.scope = at.scope
	s.Broken = s.Holds(c.Never)
	return s
}

func (s *Scene) after() moment {
	return moment{scope: s.scope, world: s.Run.After, effects: s.Run.Effects}
}

func (s *Scene) deploying() bool { return s.Run.Tx.Entry == s.Token.Contract.Constructor }

func (s *Scene) before() *machine.World {
	if s.deploying() {
		return nil
	}
	return s.Run.Before
}

// Holds evaluates a further condition of the case.
func (s *Scene) Holds(condition semantic.Expr) *smt.Term {
	v := s.eval(condition, s.after())
	return s.And(v.defined, v.Word)
}

// Measure returns the number that the case's story wants as high as it can be, or nil.
func (s *Scene) Measure() *smt.Term {
	for _, part := range s.Case.Story {
		if builtin, ok := part.Expr.(*semantic.Builtin); ok && builtin.Name == "highest" {
			return s.eval(builtin.X, s.after()).Word
		}
	}
	return nil
}

// Followed is true where neither the run nor a look was cut.
func (s *Scene) Followed() *smt.Term {
	return s.Completes(&machine.Run{Cuts: slices.Concat(s.Run.Cuts, s.Cuts)})
}

// Invariant returns a guess about a world, for some values of its variables. It says nothing
// where a getter reverts or could not be followed.
func (j *Judge) Invariant(guess *semantic.Invariant, world *machine.World, words []*smt.Term) *smt.Term {
	s := &Scene{Judge: j, Run: &machine.Run{Tx: j.anyTx, Before: world, After: world, OK: j.True}}
	at := s.after()
	typed := j.True
	for i, variable := range guess.For {
		at = at.with(variable, s.fromABI(variable.ABI, machine.Value{Word: words[i]}))
		typed = j.And(typed, j.Le(j.Zero, words[i]), j.Le(words[i], j.Const(smt.Mask(variable.ABI.Bits))))
	}
	v := s.eval(guess.Body, at)
	return j.Implies(j.And(typed, v.defined, s.Followed()), v.Word)
}

// value is the result of an expression. A boolean's Word is a boolean term.
type value struct {
	machine.Value
	record *occurrence
	// defined is false where a getter reverts.
	defined *smt.Term
}

func (j *Judge) word(t *smt.Term) value { return value{Value: machine.Value{Word: t}, defined: j.True} }

func (j *Judge) fromABI(t *abi.Type, v machine.Value) value {
	switch t.Kind {
	case abi.Bool:
		v.Word = j.Ne(v.Word, j.Zero)
	case abi.Int:
		v.Word = j.Signed(v.Word)
	case abi.FixedBytes:
		v.Word = j.Quot(v.Word, smt.Pow2(256-t.Bits))
	case abi.Slice:
		v.Items = slices.Clone(v.Items)
		for i, item := range v.Items {
			v.Items[i] = j.fromABI(t.Elem, item).Value
		}
	}
	return value{Value: v, defined: j.True}
}

// toABI also returns where the value fits the type.
func (j *Judge) toABI(t *abi.Type, v machine.Value) (machine.Value, *smt.Term) {
	switch {
	case t.Kind == abi.Bool:
		return machine.Value{Word: j.Flag(v.Word)}, j.True
	case t.Kind == abi.Int:
		half := j.Const(smt.Pow2(t.Bits - 1))
		return machine.Value{Word: j.Word(v.Word)}, j.And(j.Lt(v.Word, half), j.Le(j.Zero, j.Add(v.Word, half)))
	case !t.IsWord():
		return v, j.True
	}
	fits := j.And(j.Le(j.Zero, v.Word), j.Le(v.Word, j.Const(smt.Mask(t.Bits))))
	if t.Kind == abi.FixedBytes {
		v.Word = j.Scale(v.Word, smt.Pow2(256-t.Bits))
	}
	return v, fits
}
