package ir

import (
	"errors"
	"fmt"
)

const wordBits = 256

// Check returns the ways in which a contract breaks the rules of this package, or nil.
func Check(c *Contract) error {
	var faults []error
	for _, entry := range c.AllEntries() {
		if entry == nil || entry.Func == nil {
			return errors.New("an entry or its function is missing")
		}
		if entry.Func.Params != len(entry.Params) || entry.Func.Results != len(entry.Returns) {
			faults = append(faults, fmt.Errorf("the entry %s does not fit its function", entry.Name))
		}
	}
	for _, fn := range c.Funcs() {
		k := &checker{fn: fn, assigned: make([]bool, max(fn.Locals, fn.Params+fn.Results))}
		for i := range fn.Params + fn.Results {
			k.assigned[i] = true
		}
		k.block(fn.Body, false)
		faults = append(faults, k.faults...)
	}
	return errors.Join(faults...)
}

type checker struct {
	fn *Func
	// assigned marks the locals that have a value on every path so far; order lists them.
	assigned []bool
	order    []Local
	faults   []error
}

func (k *checker) require(stmt Stmt, holds bool, rule string) {
	if !holds {
		k.faults = append(k.faults, fmt.Errorf("%s, line %d: %T %s", k.fn.Name, stmt.Place().Line(), stmt, rule))
	}
}

// block reports whether a path reaches the end of the statements.
func (k *checker) block(stmts []Stmt, inLoop bool) bool {
	for _, stmt := range stmts {
		k.operands(stmt)
		k.shape(stmt)
		switch s := stmt.(type) {
		case *If:
			if !k.branches(s, inLoop) {
				return false
			}
		case *Loop:
			k.tentatively(s.Body, true)
			k.tentatively(s.Post, true)
		case *Break, *Continue:
			k.require(s, inLoop, "stands outside a loop")
			return false
		case *Leave, *Revert, *Unsupported:
			return false
		}
	}
	return true
}

// tentatively checks statements that may not run, and returns what they would have assigned.
func (k *checker) tentatively(stmts []Stmt, inLoop bool) (assigned []Local, ends bool) {
	mark := len(k.order)
	ends = k.block(stmts, inLoop)
	assigned = append(assigned, k.order[mark:]...)
	for _, id := range assigned {
		k.assigned[id] = false
	}
	k.order = k.order[:mark]
	return assigned, ends
}

func (k *checker) branches(s *If, inLoop bool) bool {
	then, thenEnds := k.tentatively(s.Then, inLoop)
	otherwise, elseEnds := k.tentatively(s.Else, inLoop)
	votes, needed := map[Local]int{}, 0
	for _, side := range []struct {
		assigned []Local
		ends     bool
	}{{then, thenEnds}, {otherwise, elseEnds}} {
		if side.ends {
			needed++
			for _, id := range side.assigned {
				votes[id]++
			}
		}
	}
	for id, count := range votes {
		if count == needed {
			k.assign(id)
		}
	}
	return needed > 0
}

func (k *checker) assign(id Local) {
	if !k.assigned[id] {
		k.assigned[id], k.order = true, append(k.order, id)
	}
}

func (k *checker) operands(stmt Stmt) {
	exists := func(id Local) bool { return id >= 0 && int(id) < k.fn.Locals }
	assigned, read := dataflow(stmt)
	for _, operand := range read {
		if operand.Const != nil {
			k.require(stmt, operand.Const.Sign() >= 0 && operand.Const.BitLen() <= wordBits, "has a constant that is no word")
		} else {
			k.require(stmt, exists(operand.Local) && k.assigned[operand.Local], "reads a local that may have no value")
		}
	}
	for _, id := range assigned {
		k.require(stmt, exists(id), "assigns a local that does not exist")
		if exists(id) {
			k.assign(id)
		}
	}
}

func (k *checker) shape(stmt Stmt) {
	k.require(stmt, stmt.Place().File != nil, "has no place")
	fits := true
	switch s := stmt.(type) {
	case *Builtin:
		fits = len(s.Args) == Ops[s.Op].Args
	case *Arith:
		fits = s.Op >= OpAdd && s.Op <= OpExp && s.Op != OpSDiv && s.Op != OpSMod && Field{Bits: s.Bits}.fits()
	case *Load:
		fits = s.fits()
	case *Store:
		fits = s.fits() && (s.Src.Const == nil || s.Src.Const.BitLen() <= s.Bits)
	case *HashSlot:
		fits = len(s.Words) == 1 || len(s.Words) == 2
	case *Decode:
		fits = len(s.Dsts) == len(s.Types)
	case *Emit:
		fits = len(s.Args) == len(s.Event.Params)
	case *Call:
		fits = len(s.Args) == s.Func.Params && len(s.Dsts) == s.Func.Results
	case *Invoke:
		fits = len(s.Dsts) == len(s.Returns)
	case *Create:
		fits = s.Contract != nil
	}
	k.require(stmt, fits, "has the wrong shape")
}

func (f Field) fits() bool {
	return f.Bits > 0 && f.Bits%8 == 0 && f.Offset >= 0 && f.Offset+f.Bits <= wordBits
}
