package sema

import (
	"slices"

	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/source"
)

// MaxInheritance is the most contracts that one may inherit from, directly or not.
const MaxInheritance = 256

// Contract is a contract, an interface or a library.
type Contract struct {
	*ast.Contract
	members
	Unit *Unit

	id            int
	linearization lazy[[]*Contract]
}

// Scope returns the scope of the contract's members.
func (c *Contract) Scope() Scope { return Scope{Unit: c.Unit, Contract: c} }

// Type returns the type of the contract's instances.
func (c *Contract) Type() *Type { return &Type{Kind: Instance, Bits: Address160.Bits, Contract: c} }

// Linearization returns the contract and then its bases, in C3 order.
func (c *Contract) Linearization() []*Contract { return c.linearize(0) }

func (c *Contract) linearize(depth int) []*Contract {
	return c.linearization.get(c.Unit, c.Name, func() []*Contract {
		c.checkInheritance(max(depth, len(c.Bases)))
		var direct []*Contract
		var lists [][]*Contract
		for _, base := range slices.Backward(c.Bases) {
			parent := Scope{Unit: c.Unit}.ResolveContract(base.Name)
			if parent == nil {
				Fail(base.Name, "%s inherits from %s, which is not declared", c.Name.Name, base.Name.Place().Text())
			}
			if !slices.Contains(direct, parent) {
				direct = append(direct, parent)
				lists = append(lists, parent.linearize(depth+1))
			}
		}
		return c.merge(append(lists, direct))
	})
}

func (c *Contract) checkInheritance(bases int) {
	if bases > MaxInheritance {
		panic(source.Errorf(source.Limit, c.Name.Span, "inheritance goes beyond the limit of %d bases", MaxInheritance))
	}
}

func (c *Contract) merge(lists [][]*Contract) []*Contract {
	inTails := map[*Contract]int{}
	for _, list := range lists {
		for _, base := range list[min(1, len(list)):] {
			inTails[base]++
		}
	}
	order := []*Contract{c}
	for {
		lists = slices.DeleteFunc(lists, func(list []*Contract) bool { return len(list) == 0 })
		if len(lists) == 0 {
			return order
		}
		free := slices.IndexFunc(lists, func(list []*Contract) bool { return inTails[list[0]] == 0 })
		if free < 0 {
			Fail(c.Name, "the bases of %s cannot be put in one order; list the most basic first", c.Name.Name)
		}
		c.checkInheritance(len(order))
		next := lists[free][0]
		order = append(order, next)
		for i, list := range lists {
			if list[0] != next {
				continue
			}
			if lists[i] = list[1:]; len(list) > 1 {
				inTails[list[1]]--
			}
		}
	}
}

// Inherits reports whether the contract is base or derives from it.
func (c *Contract) Inherits(base *Contract) bool { return slices.Contains(c.Linearization(), base) }

// Lookup returns the contract's own and inherited members of a name, the most derived first.
// Overridden ones are among them.
func (c *Contract) Lookup(name string) []Symbol {
	var found []Symbol
	for _, base := range c.Linearization() {
		for _, symbol := range base.byName[name] {
			if base == c || !isPrivate(symbol) {
				found = append(found, symbol)
			}
		}
	}
	return found
}

func isPrivate(symbol Symbol) bool {
	switch s := symbol.(type) {
	case *Function:
		return s.Visibility == ast.Private
	case *Variable:
		return s.Visibility == ast.Private
	}
	return false
}

// Special returns the contract's own constructor, fallback or receive function, or nil.
func (c *Contract) Special(kind ast.FunctionKind) *Function {
	for _, symbol := range c.Symbols {
		if f, ok := symbol.(*Function); ok && f.Kind == kind {
			return f
		}
	}
	return nil
}

// Implementation returns the first function or modifier with a body among contracts that
// overrides f or is f, or else f.
func Implementation(f *Function, contracts []*Contract) *Function {
	for _, c := range contracts {
		for _, symbol := range c.byName[f.Name.Name] {
			candidate, ok := symbol.(*Function)
			if ok && candidate.Body != nil && candidate.matches(f) {
				return candidate
			}
		}
	}
	return f
}

func (f *Function) matches(other *Function) bool {
	return f == other || f.Kind == other.Kind && len(f.Params) == len(other.Params) && f.Overload() == other.Overload()
}

// IsDeployable reports whether the compiler would give the contract code of its own.
func (c *Contract) IsDeployable() bool {
	if c.Kind != ast.KindContract || c.Abstract {
		return false
	}
	if constructor := c.Special(ast.KindConstructor); constructor != nil && constructor.Visibility == ast.Internal {
		return false
	}
	if c.Unit.Version >= V06 {
		return true
	}
	for _, base := range c.Linearization() {
		for _, f := range Only[*Function](base.Symbols) {
			if c.lacks(f) {
				return false
			}
		}
	}
	return true
}

// lacks reports whether the contract has no body for a function, or no arguments for a constructor.
func (c *Contract) lacks(f *Function) bool {
	if f.Kind == ast.KindConstructor && f.Contract != c && len(f.Params) > 0 {
		_, arguments := c.BaseArguments(f.Contract)
		return arguments == nil
	}
	if f.Body != nil || f.Kind != ast.KindFunction || Implementation(f, c.Linearization()).Body != nil {
		return false
	}
	return !slices.ContainsFunc(Only[*Variable](c.Lookup(f.Name.Name)), func(v *Variable) bool {
		getter, _ := v.Getter()
		return v.Visibility == ast.Public && overloadKey(getter.Params) == f.Overload()
	})
}

// BaseArguments finds the arguments of a base's constructor, and the heir that gives them.
func (c *Contract) BaseArguments(base *Contract) (*Contract, *ast.Invocation) {
	for _, heir := range c.Linearization() {
		invocations := heir.Bases
		if constructor := heir.Special(ast.KindConstructor); constructor != nil {
			invocations = slices.Concat(constructor.Modifiers, invocations)
		}
		for _, invocation := range invocations {
			if len(invocation.Args) > 0 && (Scope{Unit: heir.Unit}).ResolveContract(invocation.Name) == base {
				return heir, invocation
			}
		}
	}
	return nil, nil
}
