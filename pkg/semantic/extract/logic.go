package extract

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/abi"
)

const logicEffort smt.Effort = 2_000_000

// checkLogic asks Z3 whether a case's condition can be true, and whether it can be false, for some
// contract. Getters, facts and aggregates are free terms, so it refuses only what logic alone refutes.
func checkLogic(ctx context.Context, solvers *smt.Pool, c *semantic.Case) error {
	f := &formula{Builder: smt.NewBuilder(), values: map[*semantic.Variable]*smt.Term{}, state: "now"}
	condition := f.term(c.Never)
	solver := solvers.NewSolver(ctx, f.Builder)
	defer solver.Close()
	for _, question := range []struct {
		formula *smt.Term
		fault   string
	}{
		{condition, "is vacuous: its conditions can never be true together, so nothing could break it"},
		{f.Not(condition), "is contradictory: its condition is always true, so nothing could meet it"},
		{f.And(f.fact("succeeds"), f.Not(condition)), "is contradictory: every call that succeeds breaks it"},
	} {
		switch solver.Refute(f.And(f.axioms(), question.formula), logicEffort).Status {
		case smt.Unsat:
			return errors.New(question.fault)
		case smt.Unknown:
			return errors.New("is too hard for the solver: make it simpler")
		}
	}
	return nil
}

// formula encodes expressions. Text and lists are numbers that stand for them.
type formula struct {
	*smt.Builder
	values map[*semantic.Variable]*smt.Term
	// state names the moment at which getters are read.
	state string
	// depth counts the enclosing aggregates, whose variables are named by it so that two
	// aggregates with equal bodies are one term.
	depth     int
	variables int
}

func (f *formula) fact(name string) *smt.Term {
	outcome := f.Unknown("outcome", smt.Range{Min: new(big.Int), Max: big.NewInt(2), Default: new(big.Int)})
	if i := slices.Index([]string{"succeeds", "reverts", "refuses"}, name); i >= 0 {
		return f.Eq(outcome, f.Int(int64(i)))
	}
	return f.free(name, semantic.Bool, nil)
}

func (f *formula) axioms() *smt.Term { return f.Not(f.And(f.fact("effective"), f.fact("reverts"))) }

// free returns an uninterpreted function's value, in the range of its declared type if it has one.
func (f *formula) free(name string, kind semantic.Type, declared *abi.Type, args ...*smt.Term) *smt.Term {
	args = slices.Clone(args)
	for i, arg := range args {
		if arg.IsBool() {
			args[i] = f.Flag(arg)
		}
	}
	bounds := smt.Range{Min: new(big.Int).Neg(smt.Pow2(512)), Max: smt.Pow2(512), Default: new(big.Int)}
	switch {
	case kind == semantic.Bool:
		return f.Eq(f.Unknown(name, smt.Unsigned(1), args...), f.One)
	case declared != nil && declared.IsWord() && declared.Kind != abi.Int:
		bounds = smt.Unsigned(declared.Bits)
	case kind == semantic.Address:
		bounds = smt.Unsigned(160)
	}
	return f.Unknown(name, bounds, args...)
}

var word = &abi.Type{Kind: abi.Uint, Bits: 256}

func (f *formula) variable(v *semantic.Variable) *smt.Term {
	if f.values[v] == nil {
		f.variables++
		f.values[v] = f.free(fmt.Sprint("variable", f.variables), v.Type, v.ABI)
	}
	return f.values[v]
}

func (f *formula) at(state string, x semantic.Expr) *smt.Term {
	defer func(outer string) { f.state = outer }(f.state)
	f.state = state
	return f.term(x)
}

func (f *formula) term(expr semantic.Expr) *smt.Term {
	kind := expr.Info().Type
	switch e := expr.(type) {
	case *semantic.Literal:
		if kind == semantic.Bool {
			return f.Bool(e.Value.Sign() != 0)
		}
		return f.Const(e.Value)
	case *semantic.Ref:
		return f.variable(e.Variable)
	case *semantic.Fact:
		if kind == semantic.Bool {
			return f.fact(e.Name)
		}
		return f.free(e.Name, kind, map[string]*abi.Type{"now": word, "paid": word}[e.Name])
	case *semantic.Not:
		return f.Not(f.term(e.X))
	case *semantic.Binary:
		return f.binary(e)
	case *semantic.Choice:
		return f.Ite(f.term(e.Cond), f.term(e.Then), f.term(e.Else))
	case *semantic.Old:
		return f.at("old", e.X)
	case *semantic.During:
		return f.at(fmt.Sprint("during", f.variable(e.Call).ID), e.X)
	case *semantic.Call:
		return f.free(f.state+" "+callName(e), kind, e.Decl.Returns[e.Result].Type, f.arguments(e)...)
	case *semantic.Probe:
		return f.free(f.state+" "+e.Name+" "+callName(e.Call), kind, nil, f.arguments(e.Call)...)
	case *semantic.Again:
		name, args := f.state+" again", []*smt.Term(nil)
		for _, binding := range e.With {
			name, args = name+" "+binding.Variable.Name, append(args, f.term(binding.Value))
		}
		return f.free(name, kind, nil, args...)
	case *semantic.Offers:
		return f.free("offers "+e.Decl.Signature(), kind, nil)
	case *semantic.Builtin:
		return f.free(e.Name, kind, word, f.term(e.X))
	case *semantic.Signing:
		var args []*smt.Term
		for _, arg := range e.Args {
			args = append(args, f.term(arg))
		}
		return f.free(fmt.Sprint(e.Name, len(args)), kind, nil, args...)
	case *semantic.Index:
		return f.free("index", semantic.Number, nil, f.term(e.List), f.term(e.At))
	case *semantic.Member:
		var declared *abi.Type
		if e.Param >= 0 {
			declared = e.Record.Decl.Params[e.Param].Type
		}
		return f.free(e.Record.Decl.Signature()+"."+e.Name, kind, declared, f.variable(e.Record))
	case *semantic.Aggregate:
		return f.aggregate(e)
	default:
		return f.let(expr.(*semantic.Let))
	}
}

func callName(call *semantic.Call) string {
	return fmt.Sprint(call.Decl.Signature(), call.Result, call.By != nil)
}

func (f *formula) arguments(call *semantic.Call) (args []*smt.Term) {
	for _, arg := range call.Args {
		args = append(args, f.term(arg))
	}
	if call.By != nil {
		args = append(args, f.term(call.By))
	}
	return args
}

func (f *formula) let(e *semantic.Let) *smt.Term {
	values := map[*semantic.Variable]*smt.Term{}
	for _, binding := range e.Bindings {
		values[binding.Variable] = f.term(binding.Value)
	}
	maps.Copy(f.values, values)
	return f.term(e.Body)
}

// aggregate is a free term named by its body, except where the body decides it. "all" is "not any not".
func (f *formula) aggregate(e *semantic.Aggregate) *smt.Term {
	domain := fmt.Sprint(e.Variable.ABI)
	if e.Variable.Decl != nil {
		domain = e.Variable.Decl.Signature()
	} else if e.In != nil {
		domain = fmt.Sprint("list", f.term(e.In).ID)
	}
	f.depth++
	f.values[e.Variable] = f.free(fmt.Sprint("bound", f.depth, domain), e.Variable.Type, e.Variable.ABI)
	body := f.term(e.Body)
	f.depth--
	if e.Op == "all" {
		body = f.Not(body)
	}
	result := body
	if body != f.False && body != f.Zero {
		result = f.free(fmt.Sprint(f.state, " over ", domain, " of ", body.ID), e.Type, nil)
	}
	if e.Op == "all" {
		return f.Not(result)
	}
	return result
}

func (f *formula) binary(e *semantic.Binary) *smt.Term {
	x, y := f.term(e.X), f.term(e.Y)
	switch e.Op {
	case "and":
		return f.And(x, y)
	case "or":
		return f.Or(x, y)
	case "else":
		return f.Ite(f.free(fmt.Sprint("reverts ", x.ID), semantic.Bool, nil), y, x)
	case ">":
		return f.Lt(y, x)
	case ">=":
		return f.Le(y, x)
	}
	return map[string]func(x, y *smt.Term) *smt.Term{
		"implies": f.Implies, "==": f.Eq, "!=": f.Ne, "<": f.Lt, "<=": f.Le, "+": f.Add, "-": f.Sub, "*": f.Mul, "/": f.Div,
	}[e.Op](x, y)
}
