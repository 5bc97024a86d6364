package semantic

import (
	"maps"
	"slices"
	"strconv"

	"github.com/antlr4-go/antlr/v4"

	"symexplainer/grammar/rules"
	"symexplainer/pkg/solidity/abi"
)

// checker turns a draft into a Pack.
type checker struct {
	pack *Pack
	// origin is where the text that is being checked starts: the file, or a story's placeholder.
	origin Pos
	// decls and definitions hold the pack's own and those of the packs that it extends.
	decls       map[string][]*Decl
	definitions map[string]*Definition
	// scope has the variables and the case's definitions, innermost last.
	scope []local
	// current is the case that is being checked, if any.
	current *Case
	ruleIDs map[string]bool
	// usage describes the outermost expression so far.
	usage Usage
	depth int
}

// local is a variable or a case's definition.
type local struct {
	name       string
	variable   *Variable
	definition *Definition
}

type syntax = antlr.ParserRuleContext

func (c *checker) pos(node syntax) Pos { return c.origin.shift(node.GetStart()) }

func (c *checker) fail(node syntax, format string, args ...any) { failAt(c.pos(node), format, args...) }

func check(d *draft, find func(id string, from Pos) *Pack) (pack *Pack, err error) {
	defer catch(&err)
	c := &checker{origin: d.origin, decls: map[string][]*Decl{}, definitions: map[string]*Definition{}, ruleIDs: map[string]bool{}}
	c.pack = &Pack{ID: d.id, Title: unquote(d.tree.String_()), Text: d.text, Pos: c.pos(d.tree)}

	var statements []syntax
	for _, statement := range d.tree.AllStatement() {
		statements = append(statements, statement.GetChild(0).(syntax))
	}
	// Declarations come first, so that the header can name them.
	for _, statement := range statements {
		if declaration, ok := statement.(*rules.DeclarationContext); ok {
			c.declare(declaration)
		}
	}
	for _, statement := range statements {
		if relation, ok := statement.(*rules.RelationContext); ok {
			c.relate(relation, find)
		}
	}
	for len(statements) > 0 {
		length := 1
		if heading, ok := statements[0].(*rules.HeadingContext); ok {
			length += ruleLength(statements[1:])
			c.rule(heading, statements[1:length])
		} else {
			c.packStatement(statements[0])
		}
		statements = statements[length:]
	}
	for _, name := range slices.Sorted(maps.Keys(c.definitions)) {
		c.pack.Definitions = append(c.pack.Definitions, c.definitions[name])
	}
	return c.pack, nil
}

// ruleLength counts the statements that belong to a rule. A let after its last clause is the pack's.
func ruleLength(statements []syntax) (length int) {
	for i, statement := range statements {
		switch statement.(type) {
		case *rules.HeadingContext, *rules.DeclarationContext, *rules.InvariantContext, *rules.RelationContext, *rules.OfferContext:
			return length
		case *rules.DefinitionContext:
		default:
			length = i + 1
		}
	}
	return length
}

func (c *checker) packStatement(statement syntax) {
	switch node := statement.(type) {
	case *rules.DeclarationContext, *rules.RelationContext:
	case *rules.OfferContext:
		decls := c.references(node.References())
		count, err := strconv.Atoi(node.Number().GetText())
		if err != nil || count < 1 || count > len(decls) {
			c.fail(node, "the count must be from 1 to %d", len(decls))
		}
		c.pack.Offers = append(c.pack.Offers, Offer{Count: count, Decls: decls})
	case *rules.DefinitionContext:
		c.define(node)
	case *rules.InvariantContext:
		c.invariant(node)
	case *rules.PropertyContext:
		c.property(node, map[string]*string{"link": &c.pack.Link, "made": &c.pack.Made}, "outside a rule")
	default:
		c.fail(node, "`%s` cannot stand outside a rule", keyword(node))
	}
}

func (c *checker) property(node *rules.PropertyContext, fields map[string]*string, where string) {
	field := fields[keyword(node)]
	if field == nil {
		c.fail(node, "`%s` cannot stand %s", keyword(node), where)
	}
	if *field != "" {
		c.fail(node, "`%s` is given twice", keyword(node))
	}
	*field = unquote(node.String_())
}

func (c *checker) relate(node *rules.RelationContext, find func(string, Pos) *Pack) {
	if keyword(node) == "unless" {
		c.pack.Unless = append(c.pack.Unless, texts(node.Names())...)
		return
	}
	for _, name := range node.Names().AllName() {
		base := find(keyword(name), c.pos(name))
		if base == nil {
			c.fail(name, "there is no standard %s to extend", keyword(name))
		}
		c.pack.Extends = append(c.pack.Extends, base)
		for _, decl := range base.Visible {
			c.addDecl(decl)
		}
		for _, inherited := range base.Definitions {
			if c.definitions[inherited.Name] == nil {
				c.definitions[inherited.Name] = inherited
			}
		}
	}
}

func texts(node rules.INamesContext) (names []string) {
	for _, name := range node.AllName() {
		names = append(names, keyword(name))
	}
	return names
}

func (c *checker) declare(node *rules.DeclarationContext) {
	decl := &Decl{Name: keyword(node.Name()), Params: c.parameters(node.Parameters(0)), View: node.GetView() != nil, Pos: c.pos(node)}
	switch keyword(node) {
	case "event":
		decl.Kind = Event
	case "hook":
		decl.Kind = Hook
	}
	if returns := node.Parameters(1); returns != nil {
		decl.Returns = c.parameters(returns)
	}
	if decl.Kind == Event && (decl.View || decl.Returns != nil) {
		c.fail(node, "an event has no `view` and no `returns`")
	}
	if decl.Kind != Event && slices.ContainsFunc(slices.Concat(decl.Params, decl.Returns), func(p abi.Param) bool { return p.Indexed }) {
		c.fail(node, "only an event has indexed parameters")
	}
	if !c.addDecl(decl) {
		c.fail(node, "%s is declared twice", decl.Signature())
	}
	c.pack.Decls = append(c.pack.Decls, decl)
}

// addDecl makes a declaration visible, unless one with its signature already is. A hook is another
// contract's function, and may have the signature of one of the token's.
func (c *checker) addDecl(decl *Decl) bool {
	if slices.ContainsFunc(c.decls[decl.Name], func(d *Decl) bool { return d.Signature() == decl.Signature() && isHook(d) == isHook(decl) }) {
		return false
	}
	c.decls[decl.Name] = append(c.decls[decl.Name], decl)
	c.pack.Visible = append(c.pack.Visible, decl)
	return true
}

func (c *checker) parameters(node rules.IParametersContext) (params []abi.Param) {
	for _, slot := range node.AllSlot() {
		param := abi.Param{Type: c.abiType(slot.TypeName()), Indexed: slot.GetIndexed() != nil}
		if name := slot.Name(); name != nil {
			param.Name = keyword(name)
			if slices.ContainsFunc(params, func(p abi.Param) bool { return p.Name == param.Name }) {
				c.fail(name, "there are two parameters named %s", param.Name)
			}
		}
		params = append(params, param)
	}
	return params
}

func (c *checker) abiType(node syntax) *abi.Type {
	parsed, ok := abi.Parse(node.GetText())
	if !ok {
		c.fail(node, "%s is not a type", node.GetText())
	}
	return parsed
}

func (c *checker) references(node rules.IReferencesContext) (decls []*Decl) {
	for _, reference := range node.AllReference() {
		for _, decl := range c.reference(reference) {
			if !slices.Contains(decls, decl) {
				decls = append(decls, decl)
			}
		}
	}
	return decls
}

func isHook(decl *Decl) bool { return decl.Kind == Hook }

// reference is overloads, without the hooks where the token has something by that name too.
func (c *checker) reference(node rules.IReferenceContext) []*Decl {
	all := c.overloads(node)
	if own := slices.DeleteFunc(slices.Clone(all), isHook); len(own) > 0 {
		return own
	}
	return all
}

// overloads finds all overloads of a bare name, or those with the given types.
func (c *checker) overloads(node rules.IReferenceContext) []*Decl {
	name := keyword(node)
	overloads := c.decls[name]
	if node.Parameters() != nil {
		name = abi.Signature(name, c.parameters(node.Parameters()))
		overloads = filter(overloads, func(d *Decl) bool { return d.Signature() == name })
	}
	if len(overloads) == 0 {
		c.fail(node, "%s is not declared", name)
	}
	return overloads
}

// only returns the one declaration that a name must stand for.
func (c *checker) only(node syntax, decls []*Decl) *Decl {
	if len(decls) > 1 {
		c.fail(node, "%s may mean %s or %s", keyword(node), decls[0].Signature(), decls[1].Signature())
	}
	return decls[0]
}

func filter(decls []*Decl, keep func(*Decl) bool) []*Decl {
	return slices.DeleteFunc(slices.Clone(decls), func(d *Decl) bool { return !keep(d) })
}

func (c *checker) define(node *rules.DefinitionContext) {
	name, outer := keyword(node.Name()), len(c.scope)
	c.refuseFact(node, name)
	def := &Definition{Name: name}
	if node.Parameters() != nil {
		for _, param := range c.parameters(node.Parameters()) {
			if param.Name == "" {
				c.fail(node.Parameters(), "each parameter needs a type and a name")
			}
			def.Params = append(def.Params, c.bind(node, newVariable(param.Name, param.Type)))
		}
	}
	def.Body = c.outermost(node.Expression())
	def.Usage = c.usage
	c.scope = c.scope[:outer]
	if c.current != nil {
		c.scope = append(c.scope, local{name: name, definition: def})
		return
	}
	if old := c.definitions[name]; old != nil && old.Body.Info().Pos.File == c.origin.File {
		c.fail(node, "%s is defined twice", name)
	}
	c.definitions[name] = def
}

func (c *checker) invariant(node *rules.InvariantContext) {
	invariant := &Invariant{Text: unquote(node.String_()), Pos: c.pos(node)}
	if node.Unknowns() != nil {
		invariant.For = c.unknowns(node.Unknowns())
	}
	invariant.Body = c.want(Bool, c.outermost(node.Expression()), node.Expression())
	if c.usage.OfCall {
		c.fail(node.Expression(), "an invariant is about a state, and cannot speak of a call")
	}
	c.scope = nil
	c.pack.Invariants = append(c.pack.Invariants, invariant)
}

func (c *checker) unknowns(node rules.IUnknownsContext) (variables []*Variable) {
	for _, param := range node.AllParameter() {
		name := keyword(param.Name())
		if c.lookup(name) != nil {
			c.fail(param.Name(), "%s is already a name here", name)
		}
		variables = append(variables, c.bind(param, newVariable(name, c.abiType(param.TypeName()))))
	}
	return variables
}

func newVariable(name string, declared *abi.Type) *Variable {
	return &Variable{Name: name, Type: typeOf(declared), ABI: declared}
}

func (c *checker) bind(node syntax, variable *Variable) *Variable {
	c.refuseFact(node, variable.Name)
	c.scope = append(c.scope, local{name: variable.Name, variable: variable})
	return variable
}

func (c *checker) refuseFact(node syntax, name string) {
	if _, isFact := factType(name); isFact || name == "true" || name == "false" {
		c.fail(node, "%s has a meaning of its own, and cannot be a name", name)
	}
}

func (c *checker) lookup(name string) *local {
	for i := len(c.scope) - 1; i >= 0; i-- {
		if c.scope[i].name == name {
			return &c.scope[i]
		}
	}
	return nil
}
