package sema

import (
	"slices"
	"strings"

	"symexplainer/pkg/solidity/ast"
)

// evidence is what a file says about its compiler.
type evidence struct {
	// allowed comes from the pragmas, if any is stated; ownAllowed leaves out those of imports.
	allowed, ownAllowed versions
	stated              bool
	// The syntax exists from since on, and was gone in before.
	since, before Version
	// bareConstructor is set if a constructor has no visibility, which 0.5 and 0.6 demand.
	bareConstructor bool
	// growing are the expressions that can make a huge constant of small literals.
	growing []ast.Expr
}

func gather(u *Unit) evidence {
	e := evidence{allowed: released(), since: V04, before: endOfVersions}
	for _, pragma := range u.Tree.Pragmas {
		if allowed := allowedBy(pragma.Value); pragma.Name == "solidity" && !allowed.isEmpty() {
			// A flattened file may hold pragmas that contradict. The last belongs to its main contract.
			if e.allowed, e.stated = e.allowed.and(allowed), true; e.allowed.isEmpty() {
				e.allowed = allowed
			}
		}
	}
	e.ownAllowed = e.allowed
	for _, symbol := range u.Symbols {
		switch s := symbol.(type) {
		case *Contract:
			// A fault in the inheritance is reported when the contracts are listed.
			_ = Try(s, func() { e.contract(s) })
		case *Function:
			e.needs(V07 + 1)
		case *Variable:
			e.needs(V07 + 4)
		case *Event:
			e.needs(V08 + 22)
		}
	}
	ast.Inspect(u.Tree, func(node ast.Node) bool {
		e.declaration(node)
		e.statement(node)
		e.expression(node)
		_, isAssembly := node.(*ast.Assembly)
		return !isAssembly
	})
	e.weighConstructors()
	return e
}

// absorb adds an imported file's evidence, and reports whether that changed anything.
func (e *evidence) absorb(other *evidence) bool {
	old := *e
	e.allowed, e.stated = e.allowed.and(other.allowed), e.stated || other.stated
	e.needs(other.since)
	e.goneIn(other.before)
	e.weighConstructors()
	return e.allowed.bits.Cmp(old.allowed.bits) != 0 || e.stated != old.stated || e.since != old.since || e.before != old.before
}

func (e *evidence) weighConstructors() {
	e.needsIf(e.bareConstructor && max(e.since, e.allowed.lowest()) >= V05, V07)
}

func (e *evidence) needs(version Version)  { e.since = max(e.since, version) }
func (e *evidence) goneIn(version Version) { e.before = min(e.before, version) }

func (e *evidence) needsIf(condition bool, version Version) {
	if condition {
		e.needs(version)
	}
}

func (e *evidence) goneIf(condition bool, version Version) {
	if condition {
		e.goneIn(version)
	}
}

func (e *evidence) contract(c *Contract) {
	e.needsIf(c.Abstract, V06)
	e.needsIf(c.Layout != nil, V08+29)
	for _, f := range Only[*Function](c.Symbols) {
		switch f.Kind {
		case ast.KindConstructor:
			e.goneIf(f.Name.Name != "constructor", V05)
			e.needsIf(f.Name.Name == "constructor", V04+22)
			e.bareConstructor = e.bareConstructor || f.Visibility == ""
			e.goneIf(f.Visibility == ast.Internal && !c.Abstract, V07)
		case ast.KindFallback, ast.KindReceive:
			e.goneIf(f.Name.Name == "function", V06)
			e.needsIf(f.Name.Name != "function", V06)
		case ast.KindFunction:
			e.goneIf(f.Visibility == "", V05)
			e.goneIf(c.Kind == ast.KindContract && f.Body == nil && !f.Virtual, V06)
			e.goneIf(e.before > V06 && !f.Override && overridesSilently(f), V06)
		}
	}
}

// overridesSilently compares parameters as written, because types depend on the version.
func overridesSilently(f *Function) bool {
	return slices.ContainsFunc(Only[*Function](f.Contract.Lookup(f.Name.Name)), func(base *Function) bool {
		return base.Contract != f.Contract && base.Contract.Kind == ast.KindContract &&
			slices.EqualFunc(base.Params, f.Params, func(a, b *ast.Variable) bool {
				return a.Type.Place().Text() == b.Type.Place().Text() && a.Location == b.Location
			})
	})
}

func (e *evidence) declaration(node ast.Node) {
	switch n := node.(type) {
	case *ast.Function:
		e.needsIf(n.Virtual || n.Override, V06)
		e.goneIf(n.Mutability == ast.Constant, V05)
		e.goneIf(returnsPayableSender(n), V08)
	case *ast.Variable:
		e.goneIf(n.Type == nil, V05)
		e.needsIf(n.Location == ast.Calldata && n.Name != nil, V05)
		e.needsIf(n.Override, V06)
		e.needsIf(n.Immutable, V06+5)
		e.needsIf(n.Transient, V08+28)
	case *ast.Error:
		e.needs(V08 + 4)
	case *ast.ValueType:
		e.needs(V08 + 8)
	case *ast.Using:
		e.needsIf(n.Global || n.Library == nil, V08+13)
		for _, function := range n.Functions {
			e.needsIf(function.Operator != "", V08+19)
		}
	case *ast.Mapping:
		e.needsIf(n.Key.Name != nil || n.Value.Name != nil, V08+18)
	}
}

// returnsPayableSender finds a use of msg.sender as an "address payable", which it was until 0.8.
func returnsPayableSender(f *ast.Function) bool {
	if len(f.Returns) != 1 || f.Body == nil || !strings.HasSuffix(f.Returns[0].Type.Place().Text(), " payable") {
		return false
	}
	return slices.ContainsFunc(f.Body.Stmts, func(stmt ast.Stmt) bool {
		returned, ok := stmt.(*ast.Return)
		return ok && returned.Value != nil && returned.Value.Place().Text() == "msg.sender"
	})
}

func (e *evidence) statement(node ast.Node) {
	switch n := node.(type) {
	case *ast.Block:
		e.needsIf(n.Unchecked, V08)
	case *ast.Jump:
		e.goneIf(n.Kind == ast.Throw, V05)
	case *ast.Emit:
		e.needs(V04 + 21)
	case *ast.Try:
		e.needs(V06)
	case *ast.Revert:
		e.needs(V08 + 4)
	}
}

func (e *evidence) expression(node ast.Node) {
	switch n := node.(type) {
	case *ast.Ident:
		e.goneIf(n.Name == "now", V07)
	case *ast.Elementary:
		e.goneIf(n.Name == "byte", V08)
	case *ast.Number:
		e.goneIf(n.Unit == "years", V05)
		e.goneIf(n.Unit == "szabo" || n.Unit == "finney", V07)
		e.mayGrow(n, len(n.Text) > WordBits || strings.ContainsAny(n.Text, "eE"))
	case *ast.Binary:
		e.mayGrow(n, n.Op == "**" || n.Op == "<<")
	case *ast.Options:
		e.needs(V06 + 2)
	case *ast.Call:
		e.call(n)
	}
}

// mayGrow keeps only outermost expressions, so that each literal is evaluated once.
func (e *evidence) mayGrow(node ast.Expr, grows bool) {
	if last := len(e.growing) - 1; grows && (last < 0 || e.growing[last].Place().End < node.Place().End) {
		e.growing = append(e.growing, node)
	}
}

func (e *evidence) call(n *ast.Call) {
	switch callee := n.Callee.(type) {
	case *ast.Ident:
		e.needsIf(callee.Name == "payable", V06)
	case *ast.Elementary:
		if len(n.Args) == 1 && strings.HasPrefix(callee.Name, "uint") {
			if negated, ok := n.Args[0].(*ast.Unary); ok && negated.Op == "-" {
				_, isLiteral := negated.X.(*ast.Number)
				e.goneIf(isLiteral, V08)
			}
		}
	case *ast.Member:
		switch callee.Span.Text() {
		case "msg.sender.transfer", "msg.sender.send":
			e.goneIn(V08)
		case "bytes.concat":
			e.needs(V08 + 4)
		case "abi.encodeCall":
			e.needs(V08 + 11)
		case "string.concat":
			e.needs(V08 + 12)
		}
		inner, ok := callee.X.(*ast.Member)
		e.goneIf(ok && inner.Name.Name == "call" && callee.Name.Name == "value", V07)
	}
}
