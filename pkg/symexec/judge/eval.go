package judge

import (
	"fmt"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/symexec/machine"
)

func (s *Scene) eval(e semantic.Expr, at moment) value {
	switch e := e.(type) {
	case *semantic.Literal:
		if e.Type == semantic.Bool {
			return s.word(s.Bool(e.Value.Sign() != 0))
		}
		return s.word(s.Const(e.Value))
	case *semantic.Ref:
		return at.lookup(e.Variable)
	case *semantic.Fact:
		return s.fact(e, at)
	case *semantic.Not:
		v := s.eval(e.X, at)
		v.Word = s.Not(v.Word)
		return v
	case *semantic.Binary:
		return s.binary(e, at)
	case *semantic.Choice:
		cond := s.eval(e.Cond, at)
		return s.needing(cond.defined, s.choose(cond.Word, func() value { return s.eval(e.Then, at) }, func() value { return s.eval(e.Else, at) }))
	case *semantic.Old:
		at.world, at.during = s.before(), nil
		return s.eval(e.X, at)
	case *semantic.During:
		call := at.lookup(e.Call).record
		at.world, at.effects, at.during = call.call.World, call.earlier, call.call
		return s.eval(e.X, at)
	case *semantic.Call:
		return s.result(e, at)
	case *semantic.Again:
		return s.again(e, at)
	case *semantic.Probe:
		return s.probe(e, at)
	case *semantic.Offers:
		return s.word(s.Bool(s.Entry(e.Decl) != nil))
	case *semantic.Builtin:
		return s.builtin(e, at)
	case *semantic.Signing:
		return s.signing(e, at)
	case *semantic.Index:
		return s.index(e, at)
	case *semantic.Member:
		return at.lookup(e.Record).record.member(e)
	case *semantic.Aggregate:
		return s.aggregate(e, at)
	case *semantic.Let:
		inner := at
		for _, bound := range e.Bindings {
			inner = inner.with(bound.Variable, s.eval(bound.Value, at))
		}
		return s.eval(e.Body, inner)
	}
	panic(fmt.Sprintf("a rule holds an expression of the unknown kind %T", e))
}

func (at moment) lookup(variable *semantic.Variable) value {
	scope := at.scope
	for scope.variable != variable {
		scope = scope.outer
	}
	return scope.value
}

func (s *Scene) needing(defined *smt.Term, v value) value {
	v.defined = s.And(defined, v.defined)
	return v
}

// choose evaluates only the branches that can be taken.
func (s *Scene) choose(cond *smt.Term, then, otherwise func() value) value {
	switch cond {
	case s.True:
		return then()
	case s.False:
		return otherwise()
	}
	a, b := then(), otherwise()
	return value{Value: s.ChooseValue(cond, a.Value, b.Value), defined: s.Ite(cond, a.defined, b.defined)}
}

// zero is the value of a type before deployment, and where there is no other.
func (s *Scene) zero(t semantic.Type) value {
	switch t {
	case semantic.Bool:
		return s.word(s.False)
	case semantic.Text:
		return value{defined: s.True}
	case semantic.List:
		return value{Value: machine.Value{Count: s.Zero}, defined: s.True}
	}
	return s.word(s.Zero)
}

func (s *Scene) fact(e *semantic.Fact, at moment) value {
	run := s.Run
	refuses := s.False
	if !s.isGetter && (e.Name == "succeeds" || e.Name == "refuses") {
		refuses = s.refuses(run)
	}
	switch e.Name {
	case "caller":
		return s.word(run.Tx.Caller)
	case "self":
		return s.word(s.Token.Address)
	case "now":
		return s.word(run.Tx.Time)
	case "paid":
		return s.word(run.Tx.Value)
	case "succeeds":
		return s.word(s.And(run.OK, s.Not(refuses)))
	case "reverts":
		return s.word(s.Not(run.OK))
	case "refuses":
		return s.word(refuses)
	case "effective":
		return s.word(s.And(run.OK, s.Changes(run)))
	case "privileged":
		return s.word(s.privileged())
	case "idle":
		return s.word(s.Bool(s.IsIdle(run.Tx.Entry)))
	case "relays":
		return s.word(s.And(run.OK, s.relayed(run)))
	case "initialized":
		return s.word(s.initialized(at.world))
	case "deploying":
		return s.word(s.Bool(s.deploying()))
	}
	return s.returned(run, 0, e.Type)
}

// initialized is false where the contract waits for its initializer.
func (s *Scene) initialized(world *machine.World) *smt.Term {
	if world == nil {
		return s.False
	}
	set := s.Bool(len(s.Locks()) == 0)
	for _, lock := range s.Locks() {
		set = s.Or(set, s.Ne(s.Read(world, machine.Access{Cell: lock}), s.Zero))
	}
	return set
}

func (s *Scene) binary(e *semantic.Binary, at moment) value {
	x := s.eval(e.X, at)
	switch e.Op {
	case "and", "or", "implies":
		return s.logical(e, x, at)
	case "else":
		return s.choose(x.defined, func() value { return value{Value: x.Value, defined: s.True} }, func() value { return s.eval(e.Y, at) })
	}
	y := s.eval(e.Y, at)
	v := value{defined: s.And(x.defined, y.defined)}
	switch e.Op {
	case "==":
		v.Word = s.Same(x.Value, y.Value)
	case "!=":
		v.Word = s.Not(s.Same(x.Value, y.Value))
	case "<":
		v.Word = s.Lt(x.Word, y.Word)
	case "<=":
		v.Word = s.Le(x.Word, y.Word)
	case ">":
		v.Word = s.Lt(y.Word, x.Word)
	case ">=":
		v.Word = s.Le(y.Word, x.Word)
	case "+":
		v.Word = s.Add(x.Word, y.Word)
	case "-":
		v.Word = s.Sub(x.Word, y.Word)
	case "*":
		v.Word = s.Mul(x.Word, y.Word)
	default:
		v.Word = s.Div(x.Word, y.Word)
	}
	return v
}

func (s *Scene) logical(e *semantic.Binary, x value, at moment) value {
	matters := x.Word
	if e.Op == "or" {
		matters = s.Not(matters)
	}
	y := s.word(s.False)
	if s.And(matters, x.defined) != s.False {
		y = s.eval(e.Y, at)
	}
	v := value{defined: s.And(x.defined, s.Implies(matters, y.defined))}
	if e.Op == "and" {
		v.Word = s.And(matters, y.Word)
	} else {
		v.Word = s.Or(s.Not(matters), y.Word)
	}
	return v
}

func (s *Scene) builtin(e *semantic.Builtin, at moment) value {
	x := s.eval(e.X, at)
	v := value{defined: x.defined}
	switch {
	case e.Name == "code":
		v.Word = s.HasCode(s.Run.After, x.Word)
	case e.Name == "acts":
		v.Word = s.CanCall(s.Run.After, x.Word)
	case e.Name == "named" || e.Name == "marked":
		v.Word = s.named(x.Word, e.Name == "marked")
	case e.Name == "highest":
		return x
	case x.Count != nil:
		v.Word = x.Count
	default:
		v.Word = s.Length(x.Bytes)
	}
	return v
}

func (s *Scene) index(e *semantic.Index, at moment) value {
	list, index := s.eval(e.List, at), s.eval(e.At, at)
	v := s.zero(e.Type)
	for i, item := range list.Items {
		v.Value = s.ChooseValue(s.And(s.Eq(index.Word, s.Int(int64(i))), s.Present(list.Value, i)), item, v.Value)
	}
	v.defined = s.And(list.defined, index.defined)
	return v
}

func (s *Scene) aggregate(e *semantic.Aggregate, at moment) value {
	if e.Variable.Decl == nil && e.In == nil {
		return s.overKeys(e, at)
	}
	total := s.word(s.Zero)
	if e.Op != "sum" {
		total.Word = s.Bool(e.Op == "all")
	}
	include := func(present *smt.Term, item value) {
		if present == s.False {
			return
		}
		v := s.eval(e.Body, at.with(e.Variable, item))
		total.defined = s.And(total.defined, s.Implies(present, v.defined))
		switch e.Op {
		case "sum":
			total.Word = s.Add(total.Word, s.Ite(present, v.Word, s.Zero))
		case "any":
			total.Word = s.Or(total.Word, s.And(present, v.Word))
		default:
			total.Word = s.And(total.Word, s.Implies(present, v.Word))
		}
	}
	if e.In != nil {
		list := s.eval(e.In, at)
		for i := range list.Items {
			include(s.Present(list.Value, i), s.word(s.Int(int64(i))))
		}
		return s.needing(list.defined, total)
	}
	for i := range at.effects {
		if found := s.occurrenceOf(e.Variable.Decl, at.effects, i); found != nil {
			include(found.guard, value{record: found, defined: s.True})
		}
	}
	return total
}
