package fix

import (
	"slices"
	"strings"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/sema"
	"symexplainer/pkg/solidity/source"
)

// correctDeclaration repairs an event or a result. A missing function has to be written by hand.
func correctDeclaration(s *site) string {
	for _, decl := range s.rule.Declares {
		switch {
		case !slices.Contains(s.finding.Functions, decl.Name):
		case decl.Kind == semantic.Event:
			s.correctEvent(decl)
		case len(decl.Returns) == 1:
			s.correctResults(decl)
			s.correctVariable(decl)
		}
	}
	return "Declare " + strings.Join(s.finding.Functions, " and ") + " as the standard does."
}

// eventsLike returns the events among symbols that have a declaration's number of parameters.
func eventsLike(decl *semantic.Decl, symbols []sema.Symbol) []*sema.Event {
	return slices.DeleteFunc(sema.Only[*sema.Event](symbols), func(event *sema.Event) bool { return len(event.Params) != len(decl.Params) })
}

func (s *site) correctEvent(decl *semantic.Decl) {
	events := eventsLike(decl, s.token.Lookup(decl.Name))
	if len(events) == 0 {
		s.declareEvent(decl)
	}
	for _, event := range events {
		for i, have := range event.Params {
			want := decl.Params[i]
			if have.Indexed != want.Indexed || event.TypeOf(have, ast.Memory).ABI().String() != want.Type.String() {
				want.Name = have.Identifier()
				s.replace(have, paramText(want))
			}
		}
	}
}

func paramText(param abi.Param) string {
	if param.Indexed {
		return strings.TrimSpace(param.Type.String() + " indexed " + param.Name)
	}
	return strings.TrimSpace(param.Type.String() + " " + param.Name)
}

// declareEvent puts an event beside the standard's others, or else before the first of its
// functions. The place does not depend on the finding, so two fixes that need the event agree.
func (s *site) declareEvent(decl *semantic.Decl) {
	params := make([]string, len(decl.Params))
	for i, param := range decl.Params {
		params[i] = paramText(param)
	}
	declaration := "event " + decl.Name + "(" + strings.Join(params, ", ") + ");"
	var first ast.Node
	for _, contract := range slices.Backward(s.token.Linearization()) {
		if contract.Span.File.Role == source.Dependency {
			continue
		}
		for _, event := range sema.Only[*sema.Event](contract.Symbols) {
			if s.declared(event.Name.Name, len(event.Params)) != nil {
				s.after(event, declaration)
				return
			}
		}
		for _, function := range sema.Only[*sema.Function](contract.Symbols) {
			if first == nil && s.declared(function.Name.Name, len(function.Params)) != nil {
				first = contract.Members[0]
			}
		}
	}
	if s.failed = s.failed || first == nil; first != nil {
		s.before(first, declaration)
	}
}

// correctResults changes a function in the token's bases, and in all else that inherits from them.
func (s *site) correctResults(decl *semantic.Decl) {
	overloads := func(symbols []sema.Symbol) []*sema.Function {
		return slices.DeleteFunc(sema.Only[*sema.Function](symbols), func(function *sema.Function) bool {
			return function.Name.Name != decl.Name || sema.Signature(decl.Name, function.Type().Params) != decl.Signature()
		})
	}
	family := overloads(s.token.Lookup(decl.Name))
	want := decl.Returns[0].Type
	for _, contract := range s.contracts {
		if !slices.ContainsFunc(family, func(function *sema.Function) bool { return contract.Inherits(function.Contract) }) {
			continue
		}
		for _, function := range overloads(contract.Symbols) {
			if len(function.Returns) == 0 && want.Kind == abi.Bool {
				s.addBoolResult(function)
			} else if len(function.Returns) == 1 && isOtherUint(function.Scope, function.Returns[0], want) {
				s.narrowResult(function, want.String())
			}
		}
	}
}

func (s *site) addBoolResult(function *sema.Function) {
	if function.Body == nil {
		s.insert(function.Span.File, function.Span.End-1, " returns (bool)")
		return
	}
	brace, added := function.Body.Span, "returns (bool) "
	if !strings.ContainsAny(brace.File.Text[brace.Start-1:brace.Start], " \t\r\n") {
		added = " " + added
	}
	s.insert(brace.File, brace.Start, added)
	for _, result := range nodes[*ast.Return](function.Body) {
		if result.Value == nil {
			// A return that a condition leads to gives up on the call.
			s.replace(result, map[bool]string{true: "return true;", false: "return false;"}[result == lastOf(function.Body)])
		}
	}
	s.endWithTrue(function)
}

func isOtherUint(scope sema.Scope, variable *ast.Variable, want *abi.Type) bool {
	have := scope.TypeOf(variable, ast.Memory)
	return want.Kind == abi.Uint && have.Kind == sema.Uint && have.Bits != want.Bits
}

func (s *site) narrowResult(function *sema.Function, want string) {
	s.replace(function.Returns[0].Type, want)
	if function.Body != nil {
		for _, result := range nodes[*ast.Return](function.Body) {
			s.convert(result.Value, want)
		}
	}
}

func (s *site) convert(value ast.Expr, typ string) {
	if _, isLiteral := value.(*ast.Number); value != nil && !isLiteral {
		s.wrap(value, typ+"(", ")")
	}
}

// correctVariable changes the type of a public variable that serves as a getter. Its uses keep
// their old type, or 10 ** decimals would be worked out in eight bits.
func (s *site) correctVariable(decl *semantic.Decl) {
	want := decl.Returns[0].Type
	for _, variable := range sema.Only[*sema.Variable](s.token.Lookup(decl.Name)) {
		_, holdsText := variable.Value.(*ast.String)
		reads, writes := s.usesOf(variable)
		switch {
		case isOtherUint(variable.Scope, variable.Variable, want):
			s.convert(variable.Value, want.String())
			for _, read := range reads {
				s.convert(read, text(variable.Variable.Type))
			}
			for _, write := range writes {
				s.convert(write.Value, want.String())
			}
		case want.Kind != abi.String || variable.Type().Kind != sema.FixedBytes || !holdsText || len(reads)+len(writes) > 0:
			continue
		}
		s.replace(variable.Variable.Type, want.String())
	}
}

func (s *site) usesOf(variable *sema.Variable) (reads []*ast.Ident, writes []*ast.Assign) {
	name := variable.Name.Name
	for _, contract := range s.contracts {
		if found := contract.Lookup(name); len(found) == 0 || found[0] != sema.Symbol(variable) {
			continue
		}
		for _, member := range contract.Members {
			_, isFunction := member.(*ast.Function)
			if isFunction && slices.ContainsFunc(nodes[*ast.Variable](member), func(local *ast.Variable) bool { return local.Identifier() == name }) {
				continue
			}
			for _, write := range nodes[*ast.Assign](member) {
				if text(write.Target) == name {
					writes = append(writes, write)
				}
			}
			for _, use := range nodes[*ast.Ident](member) {
				if use.Name == name && !slices.ContainsFunc(writes, func(write *ast.Assign) bool { return write.Target == ast.Expr(use) }) {
					reads = append(reads, use)
				}
			}
		}
	}
	return reads, writes
}
