package machine

import (
	"slices"

	"symexplainer/pkg/smt"
)

// state is where execution stands on some paths. A nil state is no path at all.
type state struct {
	path   *path
	locals []*smt.Term
	// regions has the history of each region of memory. It is shared until ownsRegions is set.
	regions     []*history
	ownsRegions bool
	world       *World
	effects     []*Effect
	returnData  *Bytes
}

func (s *state) fork() *state {
	s.ownsRegions = false
	s.effects = slices.Clip(s.effects)
	forked := *s
	forked.locals = slices.Clone(s.locals)
	return &forked
}

// assume narrows a state, in place, to where cond holds.
func (m *Machine) assume(s *state, cond *smt.Term) *state {
	if s == nil {
		return nil
	}
	if cond = m.decide(s.path, cond); cond == m.False {
		return nil
	}
	s.path = s.path.with(cond)
	return s
}

// split divides a state into the part where cond holds and the rest.
func (m *Machine) split(s *state, cond *smt.Term) (yes, no *state) {
	switch cond = m.decide(s.path, cond); cond {
	case m.True:
		return s, nil
	case m.False:
		return nil, s
	}
	no = s.fork()
	s.path, no.path = s.path.with(cond), no.path.with(m.Not(cond))
	return s, no
}

// merge joins two states, whose paths exclude each other, into the first.
func (m *Machine) merge(a, b *state) *state {
	merged, _ := m.mergeBy(a, b)
	return merged
}

// mergeBy also returns the condition that tells a from b.
func (m *Machine) mergeBy(a, b *state) (*state, *smt.Term) {
	switch {
	case a == nil:
		return b, m.False
	case b == nil:
		return a, m.True
	}
	ancestor := commonAncestor(a.path, b.path)
	onlyA, onlyB := a.path.after(ancestor), b.path.after(ancestor)
	whenA := m.And(onlyA...)
	cond := whenA
	for _, fact := range onlyA {
		if slices.ContainsFunc(onlyB, func(other *smt.Term) bool { return smt.Opposite(fact, other) }) {
			cond = fact
			break
		}
	}
	either := m.Or(whenA, m.And(onlyB...))
	if either == m.False {
		return nil, m.False
	}
	a.path = ancestor.with(either)
	for i, other := range b.locals {
		// A local that one side never set is a temporary of the other.
		if a.locals[i] == nil {
			a.locals[i] = other
		} else if other != nil {
			a.locals[i] = m.Ite(cond, a.locals[i], other)
		}
	}
	if !slices.Equal(a.regions, b.regions) {
		a.regions, a.ownsRegions = mergeRegions(cond, a.regions, b.regions), true
	}
	a.world = m.Choose(cond, a.world, b.world)
	a.effects = m.mergeEffects(cond, a.effects, b.effects)
	a.returnData = m.chooseBytes(cond, a.returnData, b.returnData)
	return a, cond
}

// mergeAll joins states from the last to the first, since later ones share longer paths.
func (m *Machine) mergeAll(last *state, earlier []*state) *state {
	for _, s := range slices.Backward(earlier) {
		last = m.merge(s, last)
	}
	return last
}

func (m *Machine) mergeEffects(cond *smt.Term, a, b []*Effect) []*Effect {
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	merged := slices.Clip(a[:shared])
	for _, side := range []struct {
		cond    *smt.Term
		effects []*Effect
	}{{cond, a[shared:]}, {m.Not(cond), b[shared:]}} {
		for _, effect := range side.effects {
			guarded := *effect
			guarded.Guard = m.And(side.cond, effect.Guard)
			merged = append(merged, &guarded)
		}
	}
	return merged
}
