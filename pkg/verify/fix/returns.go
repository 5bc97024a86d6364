package fix

import (
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/sema"
)

func revertInstead(s *site) string {
	const reason = "transfer refused"
	for _, function := range s.running() {
		for _, result := range nodes[*ast.Return](function.Body) {
			if isFalse(result.Value) {
				s.replace(result, s.revert(reason))
			}
		}
		if last, ok := lastOf(function.Body).(*ast.If); ok && last.Else == nil && leaves(last.Then) && !isRefusal(last.Then) {
			s.atEnd(function.Body, s.revert(reason))
		}
	}
	return "Revert instead of returning false."
}

func returnTrue(s *site) string {
	for _, function := range s.running() {
		if len(function.Returns) != 1 || text(function.Returns[0].Type) != "bool" {
			continue
		}
		last := lastOf(function.Body)
		if call := callOf(last); call != nil && isSuperCall(function, call) {
			s.insert(last.Place().File, last.Place().Start, "return ")
		} else if result, ok := last.(*ast.Return); ok && isFalse(result.Value) && len(nodes[*ast.Return](function.Body)) == 1 {
			s.replace(result.Value, "true")
		} else if !setsResult(function) {
			s.endWithTrue(function)
		}
	}
	return "Return true where the call takes effect."
}

func isSuperCall(function *sema.Function, call *ast.Call) bool {
	member, ok := call.Callee.(*ast.Member)
	return ok && text(member.X) == "super" && member.Name.Name == function.Name.Name
}

// setsResult reports whether a function assigns to its named result.
func setsResult(function *sema.Function) bool {
	for _, assignment := range nodes[*ast.Assign](function.Body) {
		if text(assignment.Target) == function.Returns[0].Identifier() {
			return true
		}
	}
	return false
}

func (s *site) endWithTrue(function *sema.Function) {
	if !leaves(function.Body) {
		s.atEnd(function.Body, "return true;")
	}
}
