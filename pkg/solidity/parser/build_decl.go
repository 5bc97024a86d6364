package parser

import (
	"strings"

	"github.com/antlr4-go/antlr/v4"

	gen "symexplainer/grammar/solidity"
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/source"
)

// builder turns ANTLR's contexts into our tree. It panics with a *source.Error at what the grammar
// lets through and the language does not.
type builder struct {
	file   *source.File
	tokens []token

	tree       *ast.File
	members    []ast.Decl
	statements map[antlr.ParserRuleContext][]ast.Stmt
}

// harvest builds the finished items of a long list while it is being parsed, and lets go of their
// contexts, which are ten times the size of our nodes.
func (b *builder) harvest(list antlr.ParserRuleContext) {
	switch c := list.(type) {
	case *gen.BlockContext:
		b.statements[c] = append(b.statements[c], each(c.GetStatements(), b.statement)...)
		c.SetStatements(c.GetStatements()[:0])
	case *gen.YulBlockContext:
		b.statements[c] = append(b.statements[c], each(c.GetStatements(), b.yulStatement)...)
		c.SetStatements(c.GetStatements()[:0])
	case *gen.ContractDefinitionContext:
		b.members = append(b.members, each(c.GetMembers(), b.declaration)...)
		c.SetMembers(c.GetMembers()[:0])
	case *gen.SourceUnitContext:
		for _, item := range c.GetItems() {
			b.sourceItem(item)
		}
		c.SetItems(c.GetItems()[:0])
	}
}

func (b *builder) span(first, last antlr.Token) source.Span {
	return source.Span{File: b.file, Start: int32(first.GetStart()), End: int32(last.GetStop() + 1)}
}

func (b *builder) at(c antlr.ParserRuleContext) ast.At {
	return ast.At{Span: b.span(c.GetStart(), c.GetStop())}
}

func (b *builder) atToken(t antlr.Token) ast.At { return ast.At{Span: b.span(t, t)} }

func between(first, last ast.Node) ast.At {
	span := first.Place()
	span.End = last.Place().End
	return ast.At{Span: span}
}

// text returns "" for a token that is absent.
func (b *builder) text(t antlr.Token) string {
	if t == nil {
		return ""
	}
	return b.span(t, t).Text()
}

func (b *builder) ident(t antlr.Token) *ast.Ident {
	if t == nil {
		return nil
	}
	return &ast.Ident{At: b.atToken(t), Name: b.text(t)}
}

func each[C, N any](contexts []C, build func(C) N) []N {
	if len(contexts) == 0 {
		return nil
	}
	nodes := make([]N, len(contexts))
	for i, c := range contexts {
		nodes[i] = build(c)
	}
	return nodes
}

func (b *builder) sourceItem(c gen.ISourceItemContext) {
	switch file := b.tree; {
	case c.GetDirective() != nil:
		file.Pragmas = append(file.Pragmas, b.pragma(c.GetDirective()))
	case c.GetImported() != nil:
		file.Imports = append(file.Imports, b.importDirective(c.GetImported()))
	case c.GetContract() != nil:
		file.Decls = append(file.Decls, b.contract(c.GetContract()))
	default:
		file.Decls = append(file.Decls, b.declaration(c.GetDecl()))
	}
}

func (b *builder) pragma(t antlr.Token) *ast.Pragma {
	text := strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(b.text(t), "pragma"), ";"))
	value := strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyz")
	return &ast.Pragma{At: b.atToken(t), Name: strings.TrimSuffix(text, value), Value: strings.TrimSpace(value)}
}

func (b *builder) importDirective(c gen.IImportDirectiveContext) *ast.Import {
	directive := &ast.Import{At: b.at(c), Path: b.unquote(c.GetFile()), Alias: b.ident(c.GetAlias())}
	for _, symbol := range c.GetSymbols() {
		name, alias := b.ident(symbol.GetName()), b.ident(symbol.GetAlias())
		if alias == nil {
			alias = name
		}
		directive.Symbols = append(directive.Symbols, ast.ImportSymbol{Name: name, Alias: alias})
	}
	return directive
}

func (b *builder) contract(c gen.IContractDefinitionContext) *ast.Contract {
	contract := &ast.Contract{
		At:       b.at(c),
		Kind:     ast.ContractKind(b.text(c.GetKind())),
		Abstract: c.GetIsAbstract() != nil,
		Name:     b.ident(c.GetName()),
		Bases:    each(c.GetBases(), b.invocation),
		Layout:   b.expression(c.GetLayout()),
		Members:  b.members,
	}
	b.members = nil
	var namesake *ast.Function
	for _, member := range contract.Members {
		function, ok := member.(*ast.Function)
		switch {
		case !ok:
		case function.Kind == ast.KindConstructor:
			return contract
		case function.Kind == ast.KindFunction && function.Name.Name == contract.Name.Name:
			namesake = function
		}
	}
	if namesake != nil {
		namesake.Kind = ast.KindConstructor
	}
	return contract
}

func (b *builder) invocation(c gen.IInvocationContext) *ast.Invocation {
	invocation := &ast.Invocation{At: b.at(c), Name: b.path(c.GetName())}
	if args := c.GetArgs(); args != nil {
		if args.GetNamed() != nil {
			panic(syntaxError(invocation.Span, "a base or a modifier takes no named arguments"))
		}
		invocation.Args = each(args.GetValues(), b.expression)
	}
	return invocation
}

func (b *builder) path(c gen.IPathContext) ast.Expr {
	names := c.GetNames()
	var path ast.Expr = b.ident(names[0])
	for _, t := range names[1:] {
		name := b.ident(t)
		path = &ast.Member{At: between(path, name), X: path, Name: name}
	}
	return path
}

func (b *builder) declaration(c gen.IDeclarationContext) ast.Decl {
	at := b.at(c)
	switch {
	case c.GetFunction() != nil:
		return b.function(c.GetFunction())
	case c.GetVariable() != nil:
		return b.stateVariable(c.GetVariable())
	case c.GetStructure() != nil:
		s := c.GetStructure()
		return &ast.Struct{At: at, Name: b.ident(s.GetName()), Fields: each(s.GetFields(), b.parameter)}
	case c.GetEnumeration() != nil:
		e := c.GetEnumeration()
		return &ast.Enum{At: at, Name: b.ident(e.GetName()), Members: each(e.GetMembers(), b.ident)}
	case c.GetSignal() != nil:
		s := c.GetSignal()
		name, params := b.ident(s.GetName()), b.parameters(s.GetParams())
		if b.text(s.GetKind()) == "error" {
			return &ast.Error{At: at, Name: name, Params: params}
		}
		return &ast.Event{At: at, Name: name, Params: params, Anonymous: s.GetIsAnonymous() != nil}
	case c.GetUsing() != nil:
		return b.using(c.GetUsing())
	}
	v := c.GetValueType()
	return &ast.ValueType{At: at, Name: b.ident(v.GetName()), Underlying: b.typeName(v.GetTyp())}
}

func (b *builder) stateVariable(c gen.IStateVariableContext) *ast.Variable {
	v := &ast.Variable{
		At:       b.at(c),
		Type:     b.typeName(c.GetTyp()),
		Name:     b.ident(c.GetName()),
		Override: c.GetOverrides() != nil,
		Value:    b.expression(c.GetValue()),
	}
	for _, flag := range c.GetFlags() {
		switch word := b.text(flag); word {
		case "constant":
			v.Constant = true
		case "immutable":
			v.Immutable = true
		case "transient":
			v.Transient = true
		default:
			v.Visibility = ast.Visibility(word)
		}
	}
	return v
}

func (b *builder) function(c gen.IFunctionDefinitionContext) *ast.Function {
	f := &ast.Function{
		At:        b.at(c),
		Kind:      ast.FunctionKind(b.text(c.GetKind())),
		Name:      b.ident(c.GetName()),
		Params:    b.parameters(c.GetParams()),
		Returns:   b.parameters(c.GetResults()),
		Override:  c.GetOverrides() != nil,
		Modifiers: each(c.GetModifiers(), b.invocation),
	}
	f.Visibility, f.Mutability, f.Virtual = b.functionFlags(c.GetFlags())
	if f.Name == nil {
		f.Name = b.ident(c.GetKind())
		if f.Kind == ast.KindFunction {
			f.Kind = ast.KindFallback
		}
	}
	if params := c.GetParams(); params != nil {
		f.ParamsSpan = b.at(params).Span
	}
	if results := c.GetResults(); results != nil {
		f.ReturnsSpan = b.at(results).Span
	}
	if c.GetBody() != nil {
		f.Body = b.block(c.GetBody())
	}
	return f
}

func (b *builder) functionFlags(flags []antlr.Token) (v ast.Visibility, m ast.Mutability, virtual bool) {
	for _, flag := range flags {
		switch word := b.text(flag); word {
		case "virtual":
			virtual = true
		case "payable", "view", "pure", "constant":
			m = ast.Mutability(word)
		default:
			if v == "" {
				v = ast.Visibility(word)
			}
		}
	}
	return v, m, virtual
}

func (b *builder) using(c gen.IUsingDirectiveContext) *ast.Using {
	using := &ast.Using{At: b.at(c), Global: c.GetIsGlobal() != nil}
	if c.GetLibrary() != nil {
		using.Library = b.path(c.GetLibrary())
	}
	for _, f := range c.GetFunctions() {
		using.Functions = append(using.Functions, ast.UsingFunction{Name: b.path(f.GetName()), Operator: b.text(f.GetOp())})
	}
	if c.GetTyp() != nil {
		using.Type = b.typeName(c.GetTyp())
	}
	return using
}

func (b *builder) parameters(c gen.IParametersContext) []*ast.Variable {
	if c == nil {
		return nil
	}
	return each(c.GetItems(), b.parameter)
}

func (b *builder) parameter(c gen.IParameterContext) *ast.Variable {
	v := &ast.Variable{At: b.at(c), Type: b.typeName(c.GetTyp()), Name: b.ident(c.GetName())}
	if flag := b.text(c.GetFlag()); flag == "indexed" {
		v.Indexed = true
	} else {
		v.Location = ast.Location(flag)
	}
	return v
}

func (b *builder) typeName(c gen.ITypeNameContext) ast.Expr {
	var t ast.Expr
	if c.GetBuiltin() != nil {
		t = b.builtinType(c.GetBuiltin())
	} else {
		t = b.path(c.GetName())
	}
	for _, dimension := range c.GetDimensions() {
		t = &ast.Index{At: between(t, b.at(dimension)), X: t, Index: b.expression(dimension.GetLength())}
	}
	return t
}

func (b *builder) builtinType(c gen.IBuiltinTypeContext) ast.Expr {
	switch {
	case c.GetElementary() != nil:
		return &ast.Elementary{At: b.at(c), Name: b.text(c.GetElementary())}
	case c.GetKey() != nil:
		return &ast.Mapping{At: b.at(c), Key: b.parameter(c.GetKey()), Value: b.parameter(c.GetValue())}
	}
	t := &ast.FunctionType{At: b.at(c), Params: b.parameters(c.GetParams()), Returns: b.parameters(c.GetResults())}
	t.Visibility, t.Mutability, _ = b.functionFlags(c.GetFlags())
	return t
}
