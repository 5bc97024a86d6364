package ir

import (
	"fmt"
	"strconv"
	"strings"
)

// Print returns the contract as text for people and for golden files. Nothing reads it back.
func Print(c *Contract) string {
	p := &printer{names: map[*Func]string{}}
	funcs, uses := c.Funcs(), map[string]int{}
	for _, fn := range funcs {
		p.names[fn] = fn.Name
		if uses[fn.Name]++; uses[fn.Name] > 1 {
			p.names[fn] += "#" + strconv.Itoa(uses[fn.Name])
		}
	}
	p.line(0, "contract %s", c.Name)
	for _, v := range c.Variables {
		p.line(1, "variable %s: %s %s+%d", v.Name, v.Space, Operand{Const: v.Slot}, v.Offset)
	}
	for _, entry := range c.AllEntries() {
		p.line(1, "entry %s: %s", entry.Signature(), p.names[entry.Func])
	}
	for _, fn := range funcs {
		p.line(0, "\nfunc %s: %d in, %d out", p.names[fn], fn.Params, fn.Results)
		p.block(1, fn.Body)
	}
	return p.String()
}

func (l Local) String() string { return "v" + strconv.Itoa(int(l)) }

func (o Operand) String() string {
	switch {
	case o.Const == nil:
		return o.Local.String()
	case o.Const.BitLen() <= 64:
		return o.Const.String()
	}
	return "0x" + o.Const.Text(16)
}

func (s Space) String() string { return [...]string{"storage", "transient", "immutable"}[s] }

type printer struct {
	strings.Builder
	names map[*Func]string
}

func (p *printer) line(depth int, format string, args ...any) {
	fmt.Fprintf(p, strings.Repeat("  ", depth)+format+"\n", args...)
}

func (p *printer) block(depth int, stmts []Stmt) {
	section := func(title string, stmts []Stmt) {
		if len(stmts) > 0 {
			p.line(depth, "%s", title)
			p.block(depth+1, stmts)
		}
	}
	for _, stmt := range stmts {
		assigned, read := dataflow(stmt)
		text := strings.TrimSpace(p.operation(stmt) + " " + join(read))
		if len(assigned) > 0 {
			text = join(assigned) + " = " + text
		}
		p.line(depth, "%s", text)
		switch s := stmt.(type) {
		case *If:
			p.block(depth+1, s.Then)
			section("else", s.Else)
		case *Loop:
			p.block(depth+1, s.Body)
			section("post", s.Post)
		}
	}
}

func join[T fmt.Stringer](items []T) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.String()
	}
	return strings.Join(texts, ", ")
}

func (p *printer) operation(stmt Stmt) string {
	name := strings.ToLower(strings.TrimPrefix(fmt.Sprintf("%T", stmt), "*ir."))
	switch s := stmt.(type) {
	case *Move:
		return ""
	case *Builtin:
		return s.Op.String()
	case *Arith:
		return fmt.Sprintf("%s.%s.%s%d", s.Op, pick(s.Checked, "checked", "wrapping"), pick(s.Signed, "int", "uint"), s.Bits)
	case *Load:
		return name + s.describe()
	case *Store:
		return name + s.describe()
	case *LoadBytes:
		return name + pick(s.LengthOnly, ".length", "")
	case *Literal:
		return fmt.Sprintf("%q", s.Data)
	case *Encode:
		return name + pick(s.Packed, ".packed", "") + describeTypes(s.Values)
	case *Decode:
		return name + "(" + join(s.Types) + ")"
	case *Emit:
		return name + " " + s.Event.Name
	case *Call:
		return name + " " + p.names[s.Func]
	case *Invoke:
		return name + pick(s.ReadOnly, ".view ", " ") + s.Name + describeTypes(s.Args)
	case *Revert:
		return fmt.Sprintf("%s %q", name, s.Reason)
	case *Unsupported:
		return fmt.Sprintf("%s %q", name, s.Reason)
	}
	return name
}

func (f Field) describe() string {
	return fmt.Sprintf(".%s[%d:%d]", f.Space, f.Offset, f.Offset+f.Bits)
}

func describeTypes(values []Typed) string {
	types := make([]fmt.Stringer, len(values))
	for i, v := range values {
		types[i] = v.Type
	}
	return "(" + join(types) + ")"
}

func pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
