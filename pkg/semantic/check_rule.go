package semantic

import (
	"slices"
	"strings"
	"unicode/utf8"

	"symexplainer/grammar/rules"
	"symexplainer/pkg/solidity/abi"
)

func (c *checker) rule(heading *rules.HeadingContext, clauses []syntax) {
	rule := c.heading(heading)
	isTrait := heading.TraitID() != nil
	for len(clauses) > 0 {
		length := 1
		if _, opens := clauses[0].(*rules.TargetContext); opens {
			length = caseLength(clauses)
			rule.Cases = append(rule.Cases, c.ruleCase(clauses[:length], isTrait))
		} else {
			c.ruleClause(rule, clauses[0])
		}
		clauses = clauses[length:]
	}
	if rule.Link == "" || rule.Link[0] == '#' {
		rule.Link = c.pack.Link + rule.Link
	}
	switch {
	case rule.Title == "":
		c.fail(heading, "%s has no `title`", rule.ID)
	case isTrait && (rule.Cases == nil || rule.Declares != nil):
		c.fail(heading, "a trait needs an `on` case, and has no `declares`")
	case isTrait:
		c.pack.Traits = append(c.pack.Traits, rule)
	case rule.Clause == "" || rule.Remedy == "":
		c.fail(heading, "%s needs a `clause` and a `remedy`", rule.ID)
	case (rule.Cases == nil) == (rule.Declares == nil):
		c.fail(heading, "%s needs either `declares` or an `on` case", rule.ID)
	default:
		c.pack.Rules = append(c.pack.Rules, rule)
	}
}

func (c *checker) heading(node *rules.HeadingContext) *Rule {
	rule := &Rule{ID: strings.Fields(keyword(node))[1], Pack: c.pack, Pos: c.pos(node)}
	if c.ruleIDs[rule.ID] {
		c.fail(node, "%s is defined twice", rule.ID)
	}
	c.ruleIDs[rule.ID] = true
	if node.RuleID() != nil {
		if name, ok := strings.CutPrefix(rule.ID, c.pack.ID+"/"); !ok || name == "" || strings.Contains(name, "/") {
			c.fail(node, "a rule's id must have the form %s/NAME", c.pack.ID)
		}
		rule.Severity = c.oneOf(node.Name(0), "low", "medium", "high")
		rule.Level = c.oneOf(node.Name(1), "must", "should")
	}
	return rule
}

func (c *checker) oneOf(node syntax, choices ...string) string {
	if !slices.Contains(choices, keyword(node)) {
		c.fail(node, "expected %s, found %q", strings.Join(choices, " or "), keyword(node))
	}
	return keyword(node)
}

func (c *checker) ruleClause(rule *Rule, clause syntax) {
	switch node := clause.(type) {
	case *rules.PropertyContext:
		c.property(node, map[string]*string{
			"title": &rule.Title, "clause": &rule.Clause, "quote": &rule.Quote, "link": &rule.Link, "remedy": &rule.Remedy,
		}, "here")
	case *rules.DeclaresContext:
		if rule.Declares != nil {
			c.fail(node, "`declares` is given twice")
		}
		rule.Declares, rule.IfPresent = c.references(node.References()), node.GetOptional() != nil
	case *rules.MisuseContext:
		misuse := Misuse{Text: unquote(node.String_())}
		if node.References() != nil {
			misuse.After = c.references(node.References())
		}
		if slices.ContainsFunc(misuse.After, func(d *Decl) bool { return d.Kind != Function }) {
			c.fail(node.References(), "`after` takes functions")
		}
		rule.Misuses = append(rule.Misuses, misuse)
	case *rules.TrapContext:
		trap := Trap{Text: unquote(node.String_())}
		if node.Name() != nil {
			trap.Watch = c.oneOf(node.Name(), "overflow", "aliasing", "outside")
		}
		rule.Traps = append(rule.Traps, trap)
	case *rules.FixContext:
		rule.Fixes = append(rule.Fixes, texts(node.Names())...)
	default:
		c.fail(node, "`%s` belongs to a case, and must follow its `on`", keyword(node))
	}
}

// caseLength counts a run of targets and the clauses that they share.
func caseLength(clauses []syntax) int {
	for i, clause := range clauses {
		switch keyword(clause) {
		case "on":
			if i > 0 && keyword(clauses[i-1]) != "on" {
				return i
			}
		case "for", "let", "given", "never", "find", "try", "story", "blame":
		default:
			return i
		}
	}
	return len(clauses)
}

func (c *checker) ruleCase(clauses []syntax, isTrait bool) *Case {
	result := &Case{Pos: c.pos(clauses[0])}
	c.current = result
	var targets []*rules.TargetContext
	for _, clause := range clauses {
		if target, ok := clause.(*rules.TargetContext); ok {
			targets = append(targets, target)
		}
	}
	c.targets(targets)

	verb, concluded := "never", false
	if isTrait {
		verb = "find"
	}
	for _, clause := range clauses[len(targets):] {
		switch node := clause.(type) {
		case *rules.UnknownsContext:
			result.For = append(result.For, c.unknowns(node)...)
		case *rules.DefinitionContext:
			c.define(node)
		case *rules.ConditionContext:
			concluded = c.oneOf(node, verb, "given", "try") == verb || concluded
			c.condition(node)
		case *rules.PropertyContext:
			c.story(node)
		case *rules.BlameContext:
			for _, place := range node.AllPlace() {
				result.Blame = append(result.Blame, c.blame(place))
			}
		}
	}
	if !concluded {
		c.fail(clauses[0], "the case has no `%s`", verb)
	}
	c.current, c.scope = nil, nil
	return result
}

func (c *checker) condition(node *rules.ConditionContext) {
	condition := c.want(Bool, c.outermost(node.Expression()), node.Expression())
	switch {
	case keyword(node) == "try":
		c.current.Hints = append(c.current.Hints, condition)
	case c.current.Never == nil:
		c.current.Never = condition
	default:
		c.current.Never = &Binary{Node: Node{Bool, c.pos(node)}, Op: "and", X: c.current.Never, Y: condition}
	}
}

// targets checks a case's `on` lines, and leaves the names that all of them bind in scope.
func (c *checker) targets(nodes []*rules.TargetContext) {
	shared := map[string]*Variable{}
	var sources []*rules.TargetContext
	for _, node := range nodes {
		if node.Reference() == nil {
			if len(nodes) > 1 {
				c.fail(node, "`on any` cannot share a case with another `on`")
			}
			if node.Names() != nil {
				c.current.Except = texts(node.Names())
			}
			return
		}
		for _, decl := range c.reference(node.Reference()) {
			c.current.On = append(c.current.On, c.target(node.Reference(), decl, shared))
			sources = append(sources, node)
		}
	}
	for i, target := range c.current.On {
		c.scope = nil
		for _, arg := range target.Args {
			c.bind(sources[i], arg)
		}
		for _, binding := range sources[i].AllBinding() {
			target.With = append(target.With, c.with(binding, shared))
		}
		if i == 0 {
			for _, bound := range c.scope {
				c.current.Params = append(c.current.Params, bound.variable)
			}
		}
		c.current.Params = slices.DeleteFunc(c.current.Params, func(v *Variable) bool { return v.Name == "" || c.lookup(v.Name) == nil })
	}
	c.scope = nil
	for _, param := range c.current.Params {
		c.bind(nodes[0], param)
	}
}

func (c *checker) target(node rules.IReferenceContext, decl *Decl, shared map[string]*Variable) *Target {
	if decl.Kind != Function {
		c.fail(node, "%s is not a function", decl.Name)
	}
	params := decl.Params
	if node.Parameters() != nil {
		params = c.parameters(node.Parameters())
	}
	target := &Target{Decl: decl}
	for _, param := range params {
		variable := shared[param.Name]
		if variable == nil || param.Name == "" {
			variable = newVariable(param.Name, param.Type)
			shared[param.Name] = variable
		}
		if variable.ABI.String() != param.Type.String() {
			c.fail(node, "%s is %s here, and %s in an earlier `on`", param.Name, param.Type, variable.ABI)
		}
		target.Args = append(target.Args, variable)
	}
	return target
}

func (c *checker) with(node rules.IBindingContext, shared map[string]*Variable) Binding {
	name := keyword(node)
	if c.lookup(name) != nil {
		c.fail(node, "%s is already a name here", name)
	}
	value := c.outermost(node.Expression())
	if shared[name] == nil {
		shared[name] = &Variable{Name: name, Type: value.Info().Type, ABI: declaredType(value)}
	}
	return Binding{Variable: c.bind(node, shared[name]), Value: c.want(shared[name].Type, value, node.Expression())}
}

// resultType is the type of the first result that all of the case's functions have.
func (c *checker) resultType(node syntax) *abi.Type {
	if c.current == nil || len(c.current.On) == 0 {
		c.fail(node, "`result` needs a case that names its functions")
	}
	first := c.current.On[0].Decl
	for _, target := range c.current.On {
		if len(target.Decl.Returns) == 0 {
			c.fail(node, "%s has no result", target.Decl.Name)
		}
		if !fits(typeOf(target.Decl.Returns[0].Type), typeOf(first.Returns[0].Type)) {
			c.fail(node, "the results of %s and %s differ in type", first.Name, target.Decl.Name)
		}
	}
	return first.Returns[0].Type
}

var blameKinds = map[string]BlameKind{"refusal": BlameRefusal, "return": BlameReturn, "write": BlameWrite, "event": BlameEvent,
	"wrap": BlameWrap, "check": BlameCheck, "answer": BlameAnswer, "unlogged": BlameUnlogged}

func (c *checker) blame(node rules.IPlaceContext) Blame {
	blame := Blame{Kind: blameKinds[keyword(node)]}
	c.usage = Usage{}
	if subject := node.Primary(); subject != nil {
		if blame.Kind == BlameCheck {
			blame.Param = c.parameter(subject.GetText())
		}
		if blame.Param == nil {
			blame.Getter = c.callOnly(subject, keyword(node))
		}
	}
	if node.Reference() != nil {
		blame.Decl = c.record(node.Reference(), c.overloads(node.Reference()))
	}
	return blame
}

// parameter returns the variable of the case's functions that has a name, or nil.
func (c *checker) parameter(name string) *Variable {
	for _, target := range c.current.On {
		for _, arg := range target.Args {
			if arg.Name == name {
				return arg
			}
		}
	}
	return nil
}

// record picks the event or hook that a name stands for.
func (c *checker) record(node syntax, decls []*Decl) *Decl {
	decls = filter(decls, func(d *Decl) bool { return d.Kind != Function })
	if len(decls) == 0 {
		c.fail(node, "%s is not an event or a hook", keyword(node))
	}
	return c.only(node, decls)
}

// story splits a text at its {placeholders}.
func (c *checker) story(node *rules.PropertyContext) {
	if c.current.Story != nil {
		c.fail(node, "`story` is given twice")
	}
	file, quoted := c.origin, node.String_().GetText()
	text, start := quoted[1:len(quoted)-1], 0
	at, counted := file.shift(node.String_().GetSymbol()), 0
	at.Column++
	addText := func(end int) {
		if end > start {
			c.current.Story = append(c.current.Story, StoryPart{Text: unescape(text[start:end])})
		}
	}
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '{':
			addText(i)
			at.Column += utf8.RuneCountInString(text[counted : i+1])
			counted = i + 1
			inside, _, closed := strings.Cut(text[i+1:], "}")
			if !closed {
				failAt(at, "the placeholder has no '}'")
			}
			c.origin = at
			value := c.outermost(newParser(inside, at).Placeholder().Expression())
			c.origin = file
			c.current.Story = append(c.current.Story, StoryPart{Expr: value})
			i += len(inside) + 1
			start = i + 1
		}
	}
	addText(len(text))
}
