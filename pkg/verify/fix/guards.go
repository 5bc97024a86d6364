package fix

import (
	"slices"
	"strings"

	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/sema"
	"symexplainer/pkg/solidity/source"
)

// guard is a statement that refuses a call on a condition.
type guard struct {
	function  *sema.Function
	statement ast.Stmt
	condition ast.Expr
	// refuses is true if the condition is the one for refusing, and not the one for going on.
	refuses bool
}

func guardsOf(function *sema.Function) (guards []guard) {
	for _, statement := range statements(function.Body) {
		if call := callOf(statement); call != nil && len(call.Args) > 0 && slices.Contains([]string{"require", "assert"}, calledName(call)) {
			guards = append(guards, guard{function, statement, call.Args[0], false})
		}
		branch, ok := statement.(*ast.If)
		switch {
		case !ok:
		case isRefusal(branch.Then):
			guards = append(guards, guard{function, statement, branch.Cond, true})
		case isRefusal(branch.Else), branch.Else == nil && leaves(branch.Then) && refusesAfter(function, branch):
			guards = append(guards, guard{function, statement, branch.Cond, false})
		}
	}
	return guards
}

// refusesAfter reports whether a refusal follows a statement. So does the end of a function that
// should return true.
func refusesAfter(function *sema.Function, statement ast.Stmt) bool {
	block := blockOf(function, statement)
	if block == nil {
		return false
	}
	if next := slices.Index(block.Stmts, statement) + 1; next < len(block.Stmts) {
		return isRefusal(block.Stmts[next])
	}
	return block == function.Body && len(function.Returns) > 0
}

func isRefusal(statement ast.Stmt) bool {
	switch statement := statement.(type) {
	case *ast.Block:
		return isRefusal(lastOf(statement))
	case *ast.Return:
		return isFalse(statement.Value)
	case *ast.Jump:
		return statement.Kind == ast.Throw
	case *ast.Revert:
		return true
	}
	call := callOf(statement)
	return call != nil && calledName(call) == "revert"
}

// leaves reports whether control never reaches the end of a statement.
func leaves(statement ast.Stmt) bool {
	switch statement := statement.(type) {
	case *ast.Block:
		return leaves(lastOf(statement))
	case *ast.If:
		return leaves(statement.Then) && leaves(statement.Else)
	case *ast.Return:
		return true
	}
	return isRefusal(statement)
}

func isFalse(e ast.Expr) bool {
	literal, ok := ast.Unparen(e).(*ast.Bool)
	return ok && !literal.Value
}

func isNumber(e ast.Expr, digits string) bool {
	literal, ok := ast.Unparen(e).(*ast.Number)
	return ok && strings.TrimPrefix(literal.Text, "0x") == digits
}

// terms splits the condition into parts, each of which is enough to refuse.
func (g guard) terms() []ast.Expr {
	var split func(ast.Expr) []ast.Expr
	split = func(e ast.Expr) []ast.Expr {
		if both, ok := ast.Unparen(e).(*ast.Binary); ok && both.Op == g.joiner() {
			return append(split(both.X), split(both.Y)...)
		}
		return []ast.Expr{e}
	}
	return split(g.condition)
}

func (g guard) joiner() string {
	if g.refuses {
		return "||"
	}
	return "&&"
}

// demand reads a term as what it takes to go on: larger > smaller, larger >= smaller or a != b.
func (g guard) demand(term ast.Expr) (larger ast.Expr, op string, smaller ast.Expr) {
	comparison, ok := ast.Unparen(term).(*ast.Binary)
	if !ok {
		return nil, "", nil
	}
	larger, op, smaller = ast.Unparen(comparison.X), comparison.Op, ast.Unparen(comparison.Y)
	if g.refuses {
		op = map[string]string{"<=": ">", "<": ">=", ">=": "<", ">": "<=", "==": "!="}[op]
	}
	if strings.HasPrefix(op, "<") || op == "!=" && isNumber(larger, "0") {
		return smaller, strings.Replace(op, "<", ">", 1), larger
	}
	return larger, op, smaller
}

// drop takes the terms that match out of a guard, and the whole guard if none is left.
func (s *site) drop(g guard, matches func(ast.Expr) bool) {
	terms := g.terms()
	var kept []string
	for _, term := range terms {
		if !matches(term) {
			kept = append(kept, text(term))
		}
	}
	branch, isBranch := g.statement.(*ast.If)
	switch {
	case len(kept) == len(terms):
	case len(kept) > 0:
		s.cut(g, terms, matches, kept)
	case !isBranch, g.refuses && branch.Else == nil:
		s.remove(g.function, g.statement)
	case g.refuses:
		s.replace(branch, text(branch.Else))
	default:
		s.replace(branch, text(branch.Then))
	}
}

// cut removes terms with their operators, which leaves the others' layout alone. Across parentheses
// it writes the condition anew.
func (s *site) cut(g guard, terms []ast.Expr, matches func(ast.Expr) bool, kept []string) {
	var cuts []Change
	keptOne := false
	for i, term := range terms {
		span := term.Place()
		switch {
		case !matches(term):
			keptOne = true
			continue
		case keptOne:
			span.Start = terms[i-1].Place().End
		default:
			span.End = terms[i+1].Place().Start
		}
		if strings.ContainsAny(strings.Replace(span.Text(), text(term), "", 1), "()") {
			s.replace(g.condition, strings.Join(kept, " "+g.joiner()+" "))
			return
		}
		cuts = append(cuts, Change{Span: span})
	}
	s.changes = append(s.changes, cuts...)
}

// admitEqual turns a strict comparison into one that lets equal values go on.
func (s *site) admitEqual(term ast.Expr) {
	comparison := ast.Unparen(term).(*ast.Binary) //nolint:forcetypeassert // demand has read it.
	between := source.Span{File: comparison.Span.File, Start: comparison.X.Place().End, End: comparison.Y.Place().Start}
	relaxed := map[string]string{">": ">=", "<": "<=", ">=": ">", "<=": "<"}[comparison.Op]
	s.replace(ast.At{Span: between}, strings.Replace(between.Text(), comparison.Op, relaxed, 1))
}

// isAmount reports whether an expression is one of a function's unsigned parameters.
func isAmount(function *sema.Function, e ast.Expr) bool {
	name, ok := e.(*ast.Ident)
	return ok && slices.ContainsFunc(function.Params, func(param *ast.Variable) bool {
		return param.Identifier() == name.Name && strings.HasPrefix(text(param.Type), "uint")
	})
}

func allowZero(s *site) string {
	for _, function := range s.running() {
		for _, g := range guardsOf(function) {
			s.drop(g, func(term ast.Expr) bool {
				larger, op, smaller := g.demand(term)
				return isAmount(function, larger) && ((op == ">" || op == "!=") && isNumber(smaller, "0") || op == ">=" && isNumber(smaller, "1"))
			})
			for _, term := range g.terms() {
				if larger, op, smaller := g.demand(term); op == ">" && checksOverflow(function, larger, smaller) {
					s.admitEqual(term)
				}
			}
		}
	}
	return "Let a value of 0 pass."
}

// checksOverflow reports whether sum is a summand plus an amount, directly or through a variable.
func checksOverflow(function *sema.Function, sum, summand ast.Expr) bool {
	for _, local := range nodes[*ast.Declare](function.Body) {
		if len(local.Variables) == 1 && local.Value != nil && local.Variables[0].Identifier() == text(sum) {
			sum = local.Value
		}
	}
	parts := nodes[ast.Expr](sum)[1:]
	return slices.ContainsFunc(parts, func(part ast.Expr) bool { return same(text(part), text(summand)) }) &&
		slices.ContainsFunc(parts, func(part ast.Expr) bool { return isAmount(function, part) })
}

// dropCheck removes the part of the refusing guard that asks whether something stored is 0.
func dropCheck(s *site) string {
	if s.here.function == nil {
		return ""
	}
	for _, g := range slices.Backward(guardsOf(s.here.function)) {
		if !covers(g.statement, s.finding.Location.Span) {
			continue
		}
		s.drop(g, func(term ast.Expr) bool {
			return slices.ContainsFunc(nodes[*ast.Binary](term), func(test *ast.Binary) bool {
				return isNumber(test.Y, "0") && !isAmount(g.function, test.X) || isNumber(test.X, "0") && !isAmount(g.function, test.Y)
			})
		})
		break
	}
	return "Remove the check on the old value."
}
