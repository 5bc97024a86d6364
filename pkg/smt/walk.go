package smt

import "slices"

// Walk calls visit once on each term under the roots, parents first. Where visit returns false
// the term's arguments are skipped. Visit must not call Walk.
func (b *Builder) Walk(visit func(*Term) bool, roots ...*Term) {
	if missing := int(b.count) - len(b.marks); missing > 0 {
		b.marks = append(b.marks, make([]uint32, missing)...)
	}
	b.mark++
	var walk func(*Term)
	walk = func(t *Term) {
		if b.marks[t.ID] == b.mark {
			return
		}
		b.marks[t.ID] = b.mark
		if visit(t) {
			for _, arg := range t.Args {
				walk(arg)
			}
		}
	}
	for _, root := range roots {
		walk(root)
	}
}

// Mentions reports whether part occurs in any of the roots.
func (b *Builder) Mentions(part *Term, roots ...*Term) bool {
	found := false
	b.Walk(func(t *Term) bool {
		found = found || t == part
		return !found && t.ID > part.ID
	}, roots...)
	return found
}

// Substitution replaces terms by others, and remembers its work.
type Substitution struct {
	builder *Builder
	done    map[*Term]*Term
	// oldest is the least ID that is replaced: no term before it can hold one.
	oldest int32
}

// Substitute returns the Substitution of each key of pairs, which it takes over, by its value.
func (b *Builder) Substitute(pairs map[*Term]*Term) *Substitution {
	s := &Substitution{builder: b, done: pairs, oldest: b.count}
	for t := range pairs {
		s.oldest = min(s.oldest, t.ID)
	}
	return s
}

// Apply returns t with the replacements made, simplified.
func (s *Substitution) Apply(t *Term) *Term {
	if t.ID < s.oldest {
		return t
	}
	result := s.done[t]
	if result == nil {
		result = s.builder.Map(t, s.Apply)
		s.done[t] = result
	}
	return result
}

// Map rebuilds a term from what f makes of each of its arguments.
func (b *Builder) Map(t *Term, f func(*Term) *Term) *Term {
	switch t.Op {
	case OpSum:
		return b.MapSum(t, f)
	case OpIte:
		switch f(t.Args[0]) {
		case b.True:
			return f(t.Args[1])
		case b.False:
			return f(t.Args[2])
		}
	}
	var args []*Term
	for i, arg := range t.Args {
		mapped := f(arg)
		if mapped == b.False && t.Op == OpAnd {
			return mapped
		}
		if mapped != arg && args == nil {
			args = append(make([]*Term, 0, len(t.Args)), t.Args[:i]...)
		}
		if args != nil {
			args = append(args, mapped)
		}
	}
	if args == nil {
		return t
	}
	return b.rebuild(t, args)
}

func (b *Builder) rebuild(t *Term, args []*Term) *Term {
	switch t.Op {
	case OpNot:
		return b.Not(args[0])
	case OpAnd:
		return b.And(args...)
	case OpLe:
		return b.Le(args[0], args[1])
	case OpEq:
		return b.Eq(args[0], args[1])
	case OpIte:
		return b.Ite(args[0], args[1], args[2])
	case OpQuot:
		return b.Quot(args[0], t.Value)
	case OpLow:
		return b.Low(args[0], int(t.Width))
	case OpMul:
		return b.Mul(args[0], args[1])
	case OpDiv:
		return b.Div(args[0], args[1])
	case OpBitAnd:
		return b.BitAnd(args[0], args[1])
	case OpExp:
		return b.Exp(args[0], args[1])
	case OpHash:
		return b.Hash(args, int(t.Width))
	default:
		return b.Unknown(t.Name, Range{t.Min, t.Max, t.Value}, args...)
	}
}

// Find returns the terms under the roots that wanted picks, parents first.
func (b *Builder) Find(wanted func(*Term) bool, roots ...*Term) (found []*Term) {
	b.Walk(func(t *Term) bool {
		if wanted(t) {
			found = append(found, t)
		}
		return true
	}, roots...)
	return found
}

// SolveFor returns the value that an equality gives an unknown, or nil.
func (b *Builder) SolveFor(unknown, equality *Term) *Term {
	if equality.Op != OpEq {
		return nil
	}
	l := linearOf(equality.Args[0])
	at := slices.Index(l.atoms, unknown)
	if at < 0 || l.coefs[at].BitLen() != 1 {
		return nil
	}
	value := b.AddScaled(unknown, b.Sub(equality.Args[1], equality.Args[0]), l.coefs[at])
	if b.Mentions(unknown, value) {
		return nil
	}
	return value
}

// Within is true where a number is in the range of another.
func (b *Builder) Within(t, other *Term) *Term {
	return b.And(b.Le(b.Const(other.Min), t), b.Le(t, b.Const(other.Max)))
}

// Count returns the number of terms under the roots that are not constants.
func (b *Builder) Count(roots ...*Term) (count int) {
	b.Walk(func(t *Term) bool {
		if !t.IsConst() {
			count++
		}
		return true
	}, roots...)
	return count
}
