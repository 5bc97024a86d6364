package semantic

import (
	"math/big"
	"slices"
	"strings"

	"symexplainer/grammar/rules"
	"symexplainer/pkg/solidity/abi"
)

// factType returns the type of a fact. That of result depends on the case.
func factType(name string) (Type, bool) {
	switch name {
	case "caller", "self":
		return Address, true
	case "now", "paid", "result":
		return Number, true
	case "succeeds", "reverts", "refuses", "effective", "deploying", "initialized", "privileged", "idle", "relays":
		return Bool, true
	}
	return 0, false
}

func probeType(name string) (Type, bool) {
	switch name {
	case "change", "rounding", "largest", "reported":
		return Number, true
	case "changed", "stored", "passive":
		return Bool, true
	}
	return 0, false
}

func (c *checker) primary(node rules.IPrimaryContext) Expr {
	switch word := keyword(node); {
	case node.Number() != nil:
		digits, isHex := strings.CutPrefix(word, "0x")
		base := 10
		if isHex {
			base = 16
		}
		if len(digits) > maxConstantBits {
			c.fail(node, "the number has more than %d digits", maxConstantBits)
		}
		value, _ := new(big.Int).SetString(digits, base)
		return c.literal(node, value)
	case word == "(":
		return c.index(node, c.expression(node.Expression(0)))
	case word == "at":
		call := c.recordVariable(node.Name(0))
		if call.Decl.Kind != Hook {
			c.fail(node.Name(0), "`at` takes a hook call, and %s is an event", call.Name)
		}
		x := c.expression(node.Expression(0))
		return &During{Node: Node{x.Info().Type, c.pos(node)}, Call: call, X: x}
	case word == "offers":
		return c.offers(node)
	case word == "again":
		return c.again(node)
	case word == "any" || word == "all" || word == "sum":
		return c.aggregate(node)
	default:
		return c.index(node, c.named(node))
	}
}

// offers is true, for a bare name, if the contract has any of its overloads.
func (c *checker) offers(node rules.IPrimaryContext) (result Expr) {
	info := Node{Bool, c.pos(node)}
	for _, decl := range c.reference(node.Reference()) {
		if decl.Kind != Function {
			c.fail(node.Reference(), "%s is not a function", decl.Name)
		}
		if offers := (&Offers{Node: info, Decl: decl}); result == nil {
			result = offers
		} else {
			result = &Binary{Node: info, Op: "or", X: result, Y: offers}
		}
	}
	return result
}

func (c *checker) again(node rules.IPrimaryContext) Expr {
	if c.current == nil || len(c.current.On) == 0 {
		c.fail(node, "`again` needs a case that names its functions")
	}
	result := &Again{Node: Node{Bool, c.pos(node)}}
	for _, replacement := range node.AllReplacement() {
		var param *Variable
		for _, target := range c.current.On {
			i := slices.IndexFunc(target.Args, func(v *Variable) bool { return v.Name == keyword(replacement) })
			if i < 0 {
				c.fail(replacement, "%s is not a parameter of %s", keyword(replacement), target.Decl.Name)
			}
			param = target.Args[i]
		}
		result.With = append(result.With, Binding{Variable: param, Value: c.typed(param.Type, replacement.Expression())})
	}
	return result
}

func (c *checker) aggregate(node rules.IPrimaryContext) Expr {
	result := &Aggregate{Node: Node{Bool, c.pos(node)}, Op: keyword(node)}
	first, body := node.Name(0), node.Expression(0)
	switch {
	case node.Name(1) == nil:
		result.In, body = c.typed(List, body), node.Expression(1)
		result.Variable = newVariable(keyword(first), &abi.Type{Kind: abi.Uint, Bits: 256})
	case c.decls[keyword(first)] != nil:
		c.usage.OfCall = true
		result.Variable = &Variable{Name: keyword(node.Name(1)), Type: Record, Decl: c.record(first, c.decls[keyword(first)])}
	default:
		key, ok := abi.Parse(keyword(first))
		if !ok || !key.IsWord() {
			c.fail(first, "%s is not a declared event or hook, nor a type of key", keyword(first))
		}
		result.Variable = newVariable(keyword(node.Name(1)), key)
	}
	c.bind(node, result.Variable)
	if result.Op == "sum" {
		result.Type, result.Body = Number, c.number(body)
	} else {
		result.Body = c.typed(Bool, body)
	}
	c.scope = c.scope[:len(c.scope)-1]
	return result
}

func (c *checker) index(node rules.IPrimaryContext, list Expr) Expr {
	if node.Index() == nil {
		return list
	}
	c.want(List, list, node)
	element := Number
	if declared := declaredType(list); declared != nil {
		element = typeOf(declared.Elem)
	}
	if !isNumeric(element) {
		c.fail(node, "only a list of numbers or addresses can be indexed")
	}
	return &Index{Node: Node{element, c.pos(node)}, List: list, At: c.number(node.Index().Expression())}
}

// named checks what starts with a name: a variable, a fact, a definition, a built-in or a call.
func (c *checker) named(node rules.IPrimaryContext) Expr {
	name, pos := keyword(node), c.pos(node)
	if c.isCall(node) {
		return c.valueOf(node, c.call(node))
	}
	if node.Primary() != nil {
		c.fail(node, "`by` follows a call of one of the standard's functions")
	}
	if node.Member() != nil {
		if node.Arguments() != nil {
			c.fail(node, "%s is not a declared function", name)
		}
		return c.member(node)
	}
	if def := c.definition(node); def != nil {
		return c.expand(node, def)
	}
	if node.Arguments() != nil {
		return c.builtin(node)
	}
	if bound := c.lookup(name); bound != nil {
		if bound.variable.Type == Record {
			c.fail(node, "%s is an event or a hook call: name one of its parameters, as in %s.NAME", name, name)
		}
		return &Ref{Node: Node{bound.variable.Type, pos}, Variable: bound.variable}
	}
	return c.fact(node)
}

func (c *checker) fact(node rules.IPrimaryContext) Expr {
	name, pos := keyword(node), c.pos(node)
	kind, isFact := factType(name)
	switch {
	case name == "true":
		return &Literal{Node: Node{Bool, pos}, Value: big.NewInt(1)}
	case name == "false":
		return &Literal{Node: Node{Bool, pos}, Value: big.NewInt(0)}
	case name == "result":
		kind = typeOf(c.resultType(node))
	case !isFact && c.decls[name] != nil:
		c.fail(node, "%s is not a value: call a function, and look for an event with any(%s e: ...)", name, name)
	case !isFact && c.current != nil && len(c.current.On) > 1:
		c.fail(node, "%s is not defined, or not bound by every `on` of the case", name)
	case !isFact:
		c.fail(node, "%s is not defined", name)
	}
	c.usage.OfCall = c.usage.OfCall || name != "self" && name != "now"
	return &Fact{Node: Node{kind, pos}, Name: name}
}

// definition returns the let that a name stands for. A variable hides only a bare name.
func (c *checker) definition(node rules.IPrimaryContext) *Definition {
	if bound := c.lookup(keyword(node)); bound != nil && (bound.definition != nil || node.Arguments() == nil) {
		return bound.definition
	}
	return c.definitions[keyword(node)]
}

func (c *checker) isCall(node rules.IPrimaryContext) bool {
	if node.Arguments() == nil || c.decls[keyword(node)] == nil {
		return false
	}
	def := c.definition(node)
	return def == nil || len(def.Params) == 0
}

func arguments(node rules.IPrimaryContext) []rules.IExpressionContext {
	if node.Arguments() == nil {
		return nil
	}
	return node.Arguments().AllExpression()
}

func (c *checker) expand(node rules.IPrimaryContext, def *Definition) Expr {
	args := arguments(node)
	if len(args) != len(def.Params) {
		c.fail(node, "%s takes %d arguments, not %d", keyword(node), len(def.Params), len(args))
	}
	c.count(node, def.Usage)
	if len(args) == 0 {
		return def.Body
	}
	result := &Let{Node: Node{def.Body.Info().Type, c.pos(node)}, Body: def.Body}
	for i, param := range def.Params {
		result.Bindings = append(result.Bindings, Binding{Variable: param, Value: c.typed(param.Type, args[i])})
	}
	return result
}

func (c *checker) builtin(node rules.IPrimaryContext) Expr {
	name, pos, args := keyword(node), c.pos(node), arguments(node)
	kind, isProbe := probeType(name)
	asksOfAddress := name == "code" || name == "acts" || name == "named" || name == "marked"
	switch {
	case name == "keccak" || name == "eip712" || name == "signer":
		return c.signing(node)
	case !isProbe && !asksOfAddress && name != "length" && name != "highest":
		c.fail(node, "%s is not a declared function or a definition", name)
	case len(args) != 1:
		c.fail(node, "%s takes one argument", name)
	case name == "highest":
		return &Builtin{Node: Node{Number, pos}, Name: name, X: c.typed(Number, args[0])}
	case asksOfAddress:
		c.usage.OfCall = c.usage.OfCall || name == "named" || name == "marked"
		return &Builtin{Node: Node{Bool, pos}, Name: name, X: c.typed(Address, args[0])}
	}
	x := c.expression(args[0])
	if name == "length" {
		if x.Info().Type != Text {
			c.want(List, x, args[0])
		}
		return &Builtin{Node: Node{Number, pos}, Name: name, X: x}
	}
	call, isCall := x.(*Call)
	if !isCall {
		c.fail(args[0], "%s takes a call of a getter", name)
	}
	if kind == Number {
		c.want(Number, call, args[0])
	}
	c.usage.OfCall = c.usage.OfCall || name == "change" || name == "changed" || name == "passive"
	return &Probe{Node: Node{kind, pos}, Name: name, Call: call}
}

func (c *checker) signing(node rules.IPrimaryContext) Expr {
	result, args := &Signing{Node: Node{Number, c.pos(node)}, Name: keyword(node)}, arguments(node)
	if want, fixed := map[string]int{"eip712": 2, "signer": 4}[result.Name]; fixed && len(args) != want {
		c.fail(node, "%s takes %d arguments, not %d", result.Name, want, len(args))
	}
	if result.Name == "signer" {
		result.Type = Address
	}
	for _, arg := range args {
		result.Args = append(result.Args, c.typed(Number, arg))
	}
	return result
}

func (c *checker) recordVariable(node syntax) *Variable {
	bound := c.lookup(keyword(node))
	if bound == nil || bound.variable == nil || bound.variable.Type != Record {
		c.fail(node, "%s is not an event or a hook call that any, all or sum has bound", keyword(node))
	}
	return bound.variable
}

func (c *checker) member(node rules.IPrimaryContext) Expr {
	record, name := c.recordVariable(node), keyword(node.Member().Name())
	decl := record.Decl
	result := &Member{Node: Node{Pos: c.pos(node)}, Record: record, Name: name, Param: paramIndex(decl.Params, name)}
	switch isHook := decl.Kind == Hook; {
	case result.Param >= 0:
		result.Type = typeOf(decl.Params[result.Param].Type)
	case isHook && name == "target":
		result.Type = Address
	case isHook && (name == "ok" || name == "reverts"):
		result.Type = Bool
	case isHook && name == "answer" && len(decl.Returns) > 0:
		result.Type = typeOf(decl.Returns[0].Type)
	default:
		c.fail(node.Member().Name(), "%s has no parameter %s", decl.Name, name)
	}
	return result
}

func paramIndex(params []abi.Param, name string) int {
	return slices.IndexFunc(params, func(p abi.Param) bool { return p.Name == name })
}

// callOnly checks a call whose result is not used.
func (c *checker) callOnly(node rules.IPrimaryContext, after string) *Call {
	if !c.isCall(node) || node.Index() != nil {
		c.fail(node, "`%s` takes a call of a declared function", after)
	}
	return c.call(node)
}

func (c *checker) valueOf(node rules.IPrimaryContext, call *Call) *Call {
	switch results := len(call.Decl.Returns); {
	case results == 0:
		c.fail(node, "%s has no result: ask whether it succeeds with `can`", call.Decl.Name)
	case results > 1 && node.Member() == nil:
		c.fail(node, "%s has %d results: pick one, as in %s(...).NAME", call.Decl.Name, results, call.Decl.Name)
	}
	return call
}

func (c *checker) call(node rules.IPrimaryContext) *Call {
	call := &Call{Node: Node{Bool, c.pos(node)}}
	for _, arg := range arguments(node) {
		call.Args = append(call.Args, c.expression(arg))
	}
	call.Decl = c.overload(node, call.Args)
	if member := node.Member(); member != nil {
		if call.Result = paramIndex(call.Decl.Returns, keyword(member.Name())); call.Result < 0 {
			c.fail(member.Name(), "%s has no result named %s", call.Decl.Name, keyword(member.Name()))
		}
	}
	if len(call.Decl.Returns) > 0 {
		call.Type = typeOf(call.Decl.Returns[call.Result].Type)
	}
	if by := node.Primary(); by != nil {
		call.By = c.want(Address, c.primary(by), by)
	}
	return call
}

// overload picks the function that takes the arguments, with the most types that match exactly.
func (c *checker) overload(node syntax, args []Expr) *Decl {
	var best []*Decl
	var signatures []string
	most := 0
	for _, decl := range c.decls[keyword(node)] {
		if decl.Kind != Function {
			continue
		}
		switch exact := exactMatches(decl, args); {
		case exact < 0:
			signatures = append(signatures, decl.Signature())
		case exact > most:
			best, most = []*Decl{decl}, exact
		case exact == most:
			best = append(best, decl)
		}
	}
	if best == nil && signatures == nil {
		c.fail(node, "%s is not a function: look for it with any(%s e: ...)", keyword(node), keyword(node))
	}
	if best == nil {
		c.fail(node, "the arguments do not fit %s", strings.Join(signatures, " or "))
	}
	return c.only(node, best)
}

// exactMatches counts the arguments that have their parameter's very type, or is -1 if one does not fit.
func exactMatches(decl *Decl, args []Expr) (exact int) {
	if len(decl.Params) != len(args) {
		return -1
	}
	for i, param := range decl.Params {
		switch have, want := args[i].Info().Type, typeOf(param.Type); {
		case have == want:
			exact++
		case !fits(have, want):
			return -1
		}
	}
	return exact
}
