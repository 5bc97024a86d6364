package fix

import (
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/sema"
)

// entry is a standard's function, whose parameters are known by their position.
type entry struct {
	*site
	function *sema.Function
}

func (e entry) arg(index int) string { return e.param(e.function, index) }

func (e entry) last() string { return e.arg(len(e.function.Params) - 1) }

func (e entry) get(name string, args ...string) string { return e.getter(e.function, name, args...) }

// requirementNamed returns the kind that adds a check to the start of each entry point, or nil.
func requirementNamed(name string) kind {
	switch name {
	case "require_balance":
		return requiring("the balance covers the value", "balance too small", func(e entry) string {
			if len(e.function.Params) == 2 {
				return e.get("balanceOf", "msg.sender") + " >= " + e.last()
			}
			return e.get("balanceOf", e.arg(0)) + " >= " + e.last()
		})
	case "require_allowance":
		return requiring("the allowance covers the value", "allowance too small", func(e entry) string {
			return "msg.sender == " + e.arg(0) + " || " + e.get("allowance", e.arg(0), "msg.sender") + " >= " + e.last()
		})
	case "require_owner":
		return requiring("the owner is not the zero address", "owner is the zero address", func(e entry) string {
			return e.arg(0) + " != " + zeroAddress
		})
	case "require_recipient":
		return requiring("the recipient is not the zero address", "transfer to the zero address", func(e entry) string {
			return e.arg(1) + " != " + zeroAddress
		})
	case "require_from_owner":
		return requiring("the sender owns the token", "sender is not the owner", func(e entry) string {
			return e.get("ownerOf", e.arg(2)) + " == " + e.arg(0)
		})
	case "require_operator":
		return requiring("the caller is the holder or an operator", "not the holder or an operator", func(e entry) string {
			return "msg.sender == " + e.arg(0) + " || " + e.get("isApprovedForAll", e.arg(0), "msg.sender")
		})
	case "require_lengths":
		return requiring("the lists are of one length", "lengths differ", func(e entry) string {
			return e.arg(2) + ".length == " + e.arg(3) + ".length"
		})
	case "require_index":
		return requiring("the index is below the count", "index out of bounds", func(e entry) string {
			if len(e.function.Params) == 2 {
				return e.last() + " < " + e.get("balanceOf", e.arg(0))
			}
			return e.last() + " < " + e.get("totalSupply")
		})
	case "require_token":
		return requireToken
	}
	return nil
}

func requiring(summary, reason string, condition func(entry) string) kind {
	return func(s *site) string {
		for _, function := range s.entries() {
			s.atStart(function.Body, s.require(condition(entry{s, function}), reason))
		}
		return "Require that " + summary + "."
	}
}

func requireToken(s *site) string {
	const reason = "no such token"
	for _, function := range s.entries() {
		if function.Name.Name != "ownerOf" {
			e := entry{s, function}
			s.atStart(function.Body, s.require(e.get("ownerOf", e.arg(min(len(function.Params)-1, 2)))+" != "+zeroAddress, reason))
			continue
		}
		for _, result := range nodes[*ast.Return](function.Body) {
			s.around(function, result, s.require(operand(result.Value)+" != "+zeroAddress, reason), "")
		}
	}
	return "Require that the token exists."
}

// operand writes an expression so that an operator beside it applies to all of it.
func operand(e ast.Expr) string {
	switch e.(type) {
	case *ast.Binary, *ast.Conditional, *ast.Assign:
		return "(" + text(e) + ")"
	}
	return text(e)
}
