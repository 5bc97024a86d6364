package smt

import (
	"math/big"
	"slices"
	"strconv"
)

// encoder writes a formula as SMT-LIB over integers. Operations that are not linear become
// uninterpreted functions.
type encoder struct {
	text []byte
	// named are the terms that the solver gives values to, arguments first.
	named []*Term
}

// spelledOut returns a formula's terms. In a sketch it stops at operations that are not linear.
func (b *Builder) spelledOut(formula *Term, sketch bool) (terms, blurred []*Term) {
	b.Walk(func(t *Term) bool {
		switch {
		case t.IsConst():
		case sketch && t.Op >= OpMul:
			blurred = append(blurred, t)
			return false
		default:
			terms = append(terms, t)
		}
		return true
	}, formula)
	return terms, blurred
}

func (b *Builder) encode(formula *Term, sketch bool) *encoder {
	terms, blurred := b.spelledOut(formula, sketch)
	slices.SortFunc(terms, byID)

	e := &encoder{text: make([]byte, 0, 64*len(terms))}
	functions := e.declare(terms)
	for _, t := range blurred {
		e.put("(declare-const ").ref(t).put(" Int)(assert ").bounds(t).put(")")
	}
	e.put("(assert ")
	depth := 0
	for _, t := range terms {
		if t.Op > OpNot && !isNamed(t) {
			e.put("(let ((").ref(t).put(" ").define(t).put("))\n")
			depth++
		}
	}
	e.put("(and ").ref(formula)
	for _, t := range e.named {
		e.put("\n").bounds(t)
		if function := functions[functionKeyOf(t)]; function != "" {
			e.put("(= ").ref(t).put(" ").call(function, t.Args...).put(")")
		}
	}
	for range depth + 2 {
		e.put(")")
	}
	return e.put("\n")
}

func (e *encoder) bounds(t *Term) *encoder {
	return e.put("(<= ").number(t.Min).put(" ").ref(t).put(" ").number(t.Max).put(")")
}

func isNamed(t *Term) bool { return t.Op == OpUnknown || t.Op >= OpMul }

type functionKey struct {
	op    Op
	name  string
	width int32
	arity int
}

func functionKeyOf(t *Term) functionKey { return functionKey{t.Op, t.Name, t.Width, len(t.Args)} }

// declare returns the name of each function that is applied more than once. A single
// application is just a variable.
func (e *encoder) declare(terms []*Term) map[functionKey]string {
	functions := map[functionKey]string{}
	for _, t := range terms {
		if !isNamed(t) {
			continue
		}
		e.named = append(e.named, t)
		e.put("(declare-const ").ref(t).put(" Int)")
		key := functionKeyOf(t)
		if name, seen := functions[key]; !seen {
			functions[key] = ""
		} else if name == "" {
			functions[key] = "f" + strconv.Itoa(int(t.ID))
			e.put("(declare-fun ").put(functions[key]).put(" (")
			for range t.Args {
				e.put("Int ")
			}
			e.put(") Int)")
		}
	}
	return functions
}

func (e *encoder) define(t *Term) *encoder {
	switch t.Op {
	case OpAnd:
		return e.call("and", t.Args...)
	case OpLe:
		return e.call("<=", t.Args...)
	case OpEq:
		if x := t.Args[0]; x.Op == OpSum && len(x.Args) == 2 && t.Args[1].IsZero() && same(x.Coefs[0], one) && same(x.Coefs[1], minusOne) {
			// A plain equality reaches the theory of functions without a detour through arithmetic.
			return e.call("=", x.Args...)
		}
		return e.call("=", t.Args...)
	case OpIte:
		return e.call("ite", t.Args...)
	case OpQuot:
		return e.put("(div ").ref(t.Args[0]).put(" ").number(t.Value).put(")")
	case OpLow:
		return e.put("(mod ").ref(t.Args[0]).put(" ").number(Pow2(int(t.Width))).put(")")
	}
	e.put("(+")
	for i, arg := range t.Args {
		if same(t.Coefs[i], one) {
			e.put(" ").ref(arg)
		} else {
			e.put(" (* ").number(t.Coefs[i]).put(" ").ref(arg).put(")")
		}
	}
	return e.put(" ").number(t.Value).put(")")
}

func (e *encoder) call(function string, args ...*Term) *encoder {
	e.put("(").put(function)
	for _, arg := range args {
		e.put(" ").ref(arg)
	}
	return e.put(")")
}

func (e *encoder) ref(t *Term) *encoder {
	switch t.Op {
	case OpTrue:
		return e.put("true")
	case OpFalse:
		return e.put("false")
	case OpNot:
		return e.call("not", t.Args[0])
	case OpConst:
		return e.number(t.Value)
	}
	e.text = strconv.AppendInt(append(e.text, 't'), int64(t.ID), 10)
	return e
}

var wordMaxText = Mask(256).String()

func (e *encoder) number(v *big.Int) *encoder {
	switch {
	case v.Sign() < 0:
		return e.put("(- ").number(new(big.Int).Neg(v)).put(")")
	case same(v, Mask(256)):
		return e.put(wordMaxText)
	}
	e.text = v.Append(e.text, 10)
	return e
}

func (e *encoder) put(s string) *encoder {
	e.text = append(e.text, s...)
	return e
}
