package lower

import (
	"strings"

	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/sema"
)

// bridge is how an assembly block sees the Solidity variables around it.
type bridge struct {
	// before runs ahead of the block, and after behind it.
	before []ir.Stmt
	after  []func()
	views  map[*local]*view
	// writesMemory is set if the block holds an instruction that may change what a variable points at.
	writesMemory bool
}

// view is a variable as assembly sees it. Calldata has an offset and a length, and an external
// function an address and a selector, in locals of their own.
type view struct {
	parts    map[string]ir.Local
	assigned bool
}

func (b *builder) assembly(s *ast.Assembly) {
	link := &bridge{views: map[*local]*view{}}
	ast.Inspect(s.Body, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && (strings.HasPrefix(name.Name, "mstore") || strings.HasSuffix(name.Name, "copy")) {
			link.writesMemory = true
		}
		return !link.writesMemory
	})
	b.yul, b.inLoop = &yulScope{bridge: link}, false
	body := b.capture(func() { b.statement(s.Body) })
	b.emit(link.before...)
	b.emit(body...)
	for _, finish := range link.after {
		finish()
	}
}

// splitSuffix reads "x.slot" and, where the name means nothing whole, the older "x_slot".
func (b *builder) splitSuffix(name string) (base, suffix string) {
	if base, suffix, found := strings.Cut(name, "."); found && b.names[name] == nil {
		return base, suffix
	}
	if b.version < sema.V07 && b.names[name] == nil && b.scope.Lookup(name) == nil {
		for _, suffix := range []string{"slot", "offset"} {
			if base, found := strings.CutSuffix(name, "_"+suffix); found {
				return base, suffix
			}
		}
	}
	return name, ""
}

func (b *builder) yulRead(name string) (ir.Operand, bool) {
	base, suffix := b.splitSuffix(name)
	if variable := b.names[base]; variable != nil {
		if variable.typ != nil && variable.typ.InStorage() && suffix == "offset" {
			return number(0), true
		}
		return read(b.yulLocal(variable, suffix)), true
	}
	variables := sema.Only[*sema.Variable](b.scope.Lookup(base))
	switch {
	case len(variables) == 0:
	case variables[0].Constant && suffix == "":
		return b.word(b.constant(variables[0])), true
	case variables[0].Immutable:
	case suffix == "slot":
		return wrapped(b.position(variables[0]).Slot), true
	case suffix == "offset":
		return number(b.position(variables[0]).Offset / 8), true
	}
	return ir.Operand{}, false
}

func (b *builder) yulTarget(name string) ir.Local {
	base, suffix := b.splitSuffix(name)
	variable := b.names[base]
	if variable == nil {
		b.fail("%s cannot be assigned to in assembly", name)
	}
	id := b.yulLocal(variable, suffix)
	if variable.typ != nil {
		if v := b.yul.bridge.views[variable]; !v.assigned {
			v.assigned, variable.borrowed = true, true
			b.yul.bridge.after = append(b.yul.bridge.after, func() { b.writeBack(variable, v) })
		}
	}
	return id
}

func (b *builder) yulLocal(variable *local, suffix string) ir.Local {
	if variable.typ == nil && suffix == "" {
		return variable.id
	}
	if variable.typ != nil {
		if id, ok := b.viewOf(variable).parts[suffix]; ok {
			return id
		}
	}
	b.fail("this use of a variable in assembly is not modelled")
	return 0
}

func (b *builder) viewOf(variable *local) *view {
	link := b.yul.bridge
	if link.views[variable] != nil {
		return link.views[variable]
	}
	t, word := variable.typ, read(variable.id)
	parts := map[string]ir.Local{}
	link.before = append(link.before, b.capture(func() {
		switch {
		case t.InStorage():
			parts["slot"], parts[""] = variable.id, variable.id
		case t.External:
			target, selector := b.splitFunction(word)
			parts["address"], parts["selector"] = b.copyOf(target).Local, b.copyOf(b.pack(selector, sema.Bytes4)).Local
		case t.Location != ast.Calldata:
			parts[""] = variable.id
			if t.IsReference() && link.writesMemory {
				b.noteWrite(value{typ: t, holder: variable})
			}
		case hasPointers(t):
			// Calldata has offsets where memory has pointers, so only the length is the same.
			if t.IsDynamic() {
				parts["length"] = b.op(ir.OpMLoad, word).Local
			}
		case t.IsDynamic():
			parts["offset"], parts["length"] = b.contents(word).Local, b.op(ir.OpMLoad, word).Local
		default:
			parts[""] = variable.id
		}
	})...)
	link.views[variable] = &view{parts: parts}
	return link.views[variable]
}

// writeBack makes a clean value of what assembly has left in a variable.
func (b *builder) writeBack(variable *local, v *view) {
	t := variable.typ
	length, hasLength := v.parts["length"]
	switch {
	case t.External:
		target := b.clean(read(v.parts["address"]), sema.Address160)
		b.move(variable.id, b.joinFunction(target, b.unpack(read(v.parts["selector"]), sema.Bytes4)))
	case t.IsWord() && t.Bits < wordBits:
		b.move(variable.id, b.clean(read(variable.id), t))
	case hasLength && hasPointers(t):
		b.fail("assigning to nested calldata in assembly is not modelled")
	case hasLength:
		made := b.allocWords(read(length))
		b.op(ir.OpCallDataCopy, b.contents(made), read(v.parts["offset"]), b.op(ir.OpMul, read(length), elementBytes(t)))
		b.move(variable.id, made)
	}
}
