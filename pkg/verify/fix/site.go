package fix

import (
	"slices"
	"strings"

	"symexplainer/pkg/report"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/sema"
	"symexplainer/pkg/solidity/source"
)

// The versions that brought the syntax that fixes use.
const (
	sinceRequire = sema.V04 + 10
	sinceEmit    = sema.V04 + 21
	sinceReasons = sema.V04 + 22
)

const zeroAddress = "address(0)"

// site is a finding in its code, and the changes made for it so far.
type site struct {
	// contracts are all that the input declares.
	contracts []*sema.Contract
	token     *sema.Contract
	finding   *report.Finding
	rule      *semantic.Rule
	// here is the finding's location.
	here place

	changes []Change
	// failed discards the changes: one that they depend on could not be made.
	failed bool
}

// place is a function and the innermost statement in it. Either may be nil.
type place struct {
	function  *sema.Function
	statement ast.Stmt
}

func (s *site) version() sema.Version { return s.token.Unit.Version }

func covers(node ast.Node, span source.Span) bool {
	own := node.Place()
	return own.File == span.File && own.Start <= span.Start && span.Start < own.End
}

func (s *site) placeOf(span source.Span) place {
	for _, contract := range s.contracts {
		if !covers(contract, span) {
			continue
		}
		for _, function := range sema.Only[*sema.Function](contract.Symbols) {
			if !covers(function, span) || function.Body == nil {
				continue
			}
			found := place{function: function}
			for _, statement := range statements(function.Body) {
				if covers(statement, span) {
					found.statement = statement
				}
			}
			return found
		}
	}
	return place{}
}

// statements lists the Solidity statements under a node, outer ones first, without the blocks.
func statements(root ast.Node) (all []ast.Stmt) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.ExprStmt, *ast.Declare, *ast.If, *ast.For, *ast.DoWhile, *ast.Jump, *ast.Return, *ast.Emit, *ast.Revert, *ast.Try:
			all = append(all, node)
		case *ast.Assembly:
			return false
		}
		return true
	})
	return all
}

// nodes lists the nodes of one type under a root, leaving out assembly.
func nodes[N ast.Node](root ast.Node) (all []N) {
	ast.Inspect(root, func(node ast.Node) bool {
		if wanted, ok := node.(N); ok {
			all = append(all, wanted)
		}
		_, isAssembly := node.(*ast.Assembly)
		return !isAssembly
	})
	return all
}

// blockOf returns the block that holds a statement, or nil for a branch without braces.
func blockOf(function *sema.Function, statement ast.Stmt) *ast.Block {
	for _, block := range nodes[*ast.Block](function.Body) {
		if slices.Contains(block.Stmts, statement) {
			return block
		}
	}
	return nil
}

// entries returns the implementations of the finding's functions that the standard declares.
func (s *site) entries() (found []*sema.Function) {
	for _, name := range s.finding.Functions {
		for _, function := range sema.Only[*sema.Function](s.token.Lookup(name)) {
			function = sema.Implementation(function, s.token.Linearization())
			if function.Body != nil && function.IsExposed() && s.declared(name, len(function.Params)) != nil && !slices.Contains(found, function) {
				found = append(found, function)
			}
		}
	}
	return found
}

// running returns the function at the finding's location, those of its entry points, and those whose
// results they hand on.
func (s *site) running() []*sema.Function {
	found := s.entries()
	if s.here.function != nil && !slices.Contains(found, s.here.function) {
		found = append(found, s.here.function)
	}
	for i := 0; i < len(found); i++ {
		for _, result := range nodes[*ast.Return](found[i].Body) {
			if callee := s.callee(found[i], result.Value); callee != nil && callee.Body != nil && !slices.Contains(found, callee) {
				found = append(found, callee)
			}
		}
	}
	return found
}

// callee returns the function that an expression calls by its name, through super or through a base, or nil.
func (s *site) callee(from *sema.Function, e ast.Expr) *sema.Function {
	call, isCall := e.(*ast.Call)
	if !isCall || from.Contract == nil {
		return nil
	}
	bases := s.token.Linearization()
	if isSuperCall(from, call) {
		return sema.Implementation(from, bases[slices.Index(bases, from.Contract)+1:])
	}
	scope := from.Contract
	if member, isMember := call.Callee.(*ast.Member); isMember {
		if scope = from.ResolveContract(member.X); scope == nil {
			return nil
		}
		bases = scope.Linearization()
	}
	for _, function := range sema.Only[*sema.Function](scope.Lookup(calledName(call))) {
		if len(function.Params) == len(call.Args) {
			return sema.Implementation(function, bases)
		}
	}
	return nil
}

// declared returns the standard's declaration of a name with so many parameters, or nil.
func (s *site) declared(name string, params int) *semantic.Decl {
	for _, pack := range append([]*semantic.Pack{s.rule.Pack}, s.rule.Pack.Extends...) {
		for _, decl := range pack.Decls {
			if decl.Name == name && len(decl.Params) == params {
				return decl
			}
		}
	}
	return nil
}

// getter writes a use of one of the standard's getters as a function of the token can make it.
func (s *site) getter(from *sema.Function, name string, args ...string) string {
	call := name + "(" + strings.Join(args, ", ") + ")"
	for _, symbol := range from.Lookup(name) {
		switch symbol := symbol.(type) {
		case *sema.Variable:
			return strings.TrimSuffix(name+"["+strings.Join(args, "][")+"]", "[]")
		case *sema.Function:
			if len(symbol.Params) == len(args) && symbol.Visibility == ast.External {
				return "this." + call
			} else if len(symbol.Params) == len(args) {
				return call
			}
		}
	}
	s.failed = true
	return ""
}

// param returns the name of a function's parameter.
func (s *site) param(function *sema.Function, index int) string {
	if index >= len(function.Params) || function.Params[index].Name == nil {
		s.failed = true
		return ""
	}
	return function.Params[index].Name.Name
}

func text(node ast.Node) string { return node.Place().Text() }

// same reports whether two pieces of code differ in spacing at most.
func same(a, b string) bool {
	return strings.Join(strings.Fields(a), "") == strings.Join(strings.Fields(b), "")
}

// calledName returns the name that a call ends in: "add" for both add(a, b) and a.add(b).
func calledName(call *ast.Call) string {
	switch callee := call.Callee.(type) {
	case *ast.Ident:
		return callee.Name
	case *ast.Member:
		return callee.Name.Name
	}
	return ""
}

// callOf returns the call that is all that a statement does, or nil. Old code emits by a call.
func callOf(statement ast.Stmt) *ast.Call {
	switch statement := statement.(type) {
	case *ast.Emit:
		return statement.Call
	case *ast.ExprStmt:
		call, _ := statement.X.(*ast.Call)
		return call
	}
	return nil
}

func lastOf(block *ast.Block) ast.Stmt {
	if len(block.Stmts) == 0 {
		return nil
	}
	return block.Stmts[len(block.Stmts)-1]
}
