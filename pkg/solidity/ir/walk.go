package ir

// AllEntries returns the constructor, the entries, and the fallback and receive functions.
func (c *Contract) AllEntries() []*Entry {
	entries := append([]*Entry{c.Constructor}, c.Entries...)
	for _, entry := range []*Entry{c.Fallback, c.Receive} {
		if entry != nil {
			entries = append(entries, entry)
		}
	}
	return entries
}

// Funcs returns each function that the entries reach, once, callers first.
func (c *Contract) Funcs() []*Func {
	var funcs []*Func
	seen := map[*Func]bool{nil: true}
	add := func(fn *Func) {
		if !seen[fn] {
			seen[fn], funcs = true, append(funcs, fn)
		}
	}
	for _, entry := range c.AllEntries() {
		add(entry.Func)
	}
	for done := 0; done < len(funcs); done++ { //nolint:intrange // The list grows.
		Walk(funcs[done].Body, func(stmt Stmt) {
			if call, ok := stmt.(*Call); ok {
				add(call.Func)
			}
		})
	}
	return funcs
}

// Walk calls visit for each statement, nested ones included, in order.
func Walk(stmts []Stmt, visit func(Stmt)) {
	for _, stmt := range stmts {
		visit(stmt)
		switch s := stmt.(type) {
		case *If:
			Walk(s.Then, visit)
			Walk(s.Else, visit)
		case *Loop:
			Walk(s.Body, visit)
			Walk(s.Post, visit)
		}
	}
}

// dataflow returns the locals that a statement assigns and the operands that it reads, without
// those of nested statements.
func dataflow(stmt Stmt) (assigned []Local, read []Operand) {
	switch s := stmt.(type) {
	case *Move:
		return []Local{s.Dst}, []Operand{s.Src}
	case *Builtin:
		return []Local{s.Dst}[:Ops[s.Op].Results], s.Args
	case *Arith:
		return []Local{s.Dst}, []Operand{s.X, s.Y}
	case *Load:
		return []Local{s.Dst}, []Operand{s.Slot}
	case *Store:
		return nil, []Operand{s.Slot, s.Src}
	case *HashSlot:
		return []Local{s.Dst}, s.Words
	case *KeccakSlot:
		return []Local{s.Dst}, []Operand{s.Key, s.Slot}
	case *LoadBytes:
		return []Local{s.Dst}, []Operand{s.Slot}
	case *StoreBytes:
		return nil, []Operand{s.Slot, s.Src}
	case *Alloc:
		return []Local{s.Dst}, nil
	case *Literal:
		return []Local{s.Dst}, nil
	case *Encode:
		return []Local{s.Dst}, append(optional(s.Selector), untyped(s.Values)...)
	case *Decode:
		return s.Dsts, []Operand{s.Src}
	case *Emit:
		return nil, s.Args
	case *Call:
		return s.Dsts, s.Args
	case *Invoke:
		return append(optional(s.OK), s.Dsts...), append([]Operand{s.Target, s.Value, s.Selector}, untyped(s.Args)...)
	case *Create:
		return append(optional(s.OK), s.Dst), append(append([]Operand{s.Value}, optional(s.Salt)...), s.Args...)
	case *If:
		return nil, []Operand{s.Cond}
	}
	return nil, nil
}

func optional[T any](p *T) []T {
	if p == nil {
		return nil
	}
	return []T{*p}
}

func untyped(values []Typed) []Operand {
	operands := make([]Operand, len(values))
	for i, v := range values {
		operands[i] = v.Operand
	}
	return operands
}
