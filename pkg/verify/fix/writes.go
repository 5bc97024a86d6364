package fix

import (
	"slices"

	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/sema"
)

// write is a statement that stores into a mapping, such as "balances[to] += value;".
type write struct {
	statement ast.Stmt
	target    ast.Expr
	// store is the target without its keys. It is equal for all writes to one mapping or field.
	store string
	keys  []ast.Expr
	// sign is 1 where value is added, -1 where it is subtracted, and 0 where it is stored.
	sign int
	// value is nil for a delete. For ++ and -- it is nil too, with a sign.
	value ast.Expr
}

func (w write) amount() string {
	if w.value == nil {
		return "1"
	}
	return text(w.value)
}

// stored returns what a plain write stores, which for a delete is zero.
func (w write) stored(zero string) string {
	if w.value == nil {
		return zero
	}
	return text(w.value)
}

// writeOf reads a statement as a write with so many keys, if its parts can safely be repeated.
func (s *site) writeOf(statement ast.Stmt, keys int) (w write, ok bool) {
	expression, ok := statement.(*ast.ExprStmt)
	if !ok {
		return w, false
	}
	signs := map[string]int{"+": 1, "++": 1, "-": -1, "--": -1}
	switch e := expression.X.(type) {
	case *ast.Unary:
		w = write{target: e.X, sign: signs[e.Op]}
	case *ast.Assign:
		w = write{target: e.Target, sign: signs[e.Op], value: e.Value}
		if e.Op != "" && w.sign == 0 {
			return w, false
		}
		if left, op, right := s.arithmetic(e.Value); e.Op == "" && signs[op] != 0 {
			if same(text(left), text(e.Target)) {
				w.sign, w.value = signs[op], right
			} else if op == "+" && same(text(right), text(e.Target)) {
				w.sign, w.value = 1, left
			}
		}
	default:
		return w, false
	}
	w.statement = statement
	w.store, w.keys = splitKeys(w.target)
	return w, len(w.keys) == keys && s.isRepeatable(w.target)
}

func splitKeys(target ast.Expr) (store string, keys []ast.Expr) {
	switch e := target.(type) {
	case *ast.Index:
		store, keys = splitKeys(e.X)
		return store, append(keys, e.Index)
	case *ast.Member:
		store, keys = splitKeys(e.X)
		return store + "." + e.Name.Name, keys
	}
	return text(target), nil
}

// arithmetic reads a + b and a - b, also where a function of any name works them out.
func (s *site) arithmetic(e ast.Expr) (left ast.Expr, op string, right ast.Expr) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Binary:
		return ast.Unparen(e.X), e.Op, e.Y
	case *ast.Call:
		args := e.Args
		if member, ok := e.Callee.(*ast.Member); ok && s.token.Scope().ResolveContract(member.X) == nil {
			args = append([]ast.Expr{member.X}, args...)
		}
		for _, function := range s.functionsNamed(calledName(e)) {
			if op := operatorOf(function); op != "" && len(args) >= 2 {
				return args[0], op, args[1]
			}
		}
	}
	return nil, "", nil
}

// operatorOf returns the + or - that a function applies to its first two parameters.
func operatorOf(function *sema.Function) string {
	if len(function.Params) < 2 || function.Body == nil {
		return ""
	}
	for _, e := range nodes[*ast.Binary](function.Body) {
		if (e.Op == "+" || e.Op == "-") && text(e.X) == function.Params[0].Identifier() && text(e.Y) == function.Params[1].Identifier() {
			return e.Op
		}
	}
	return ""
}

func (s *site) functionsNamed(name string) (found []*sema.Function) {
	for _, contract := range s.contracts {
		for _, function := range sema.Only[*sema.Function](contract.Symbols) {
			if function.Name.Name == name {
				found = append(found, function)
			}
		}
	}
	return found
}

// isRepeatable reports whether working an expression out once more has no effect.
func (s *site) isRepeatable(e ast.Expr) bool {
	changes := func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Assign, *ast.New:
			return true
		case *ast.Unary:
			return node.Op == "++" || node.Op == "--"
		case *ast.Call:
			return slices.ContainsFunc(s.functionsNamed(calledName(node)), mayWrite)
		}
		return false
	}
	return e == nil || !slices.ContainsFunc(nodes[ast.Node](e), changes)
}

// mayWrite allows for old arithmetic helpers, which are not marked pure.
func mayWrite(function *sema.Function) bool {
	if function.Mutability != "" && function.Mutability != ast.Payable {
		return false
	}
	return function.Body == nil || len(nodes[*ast.Index](function.Body))+len(nodes[*ast.Member](function.Body))+len(nodes[*ast.Assign](function.Body)) > 0
}
