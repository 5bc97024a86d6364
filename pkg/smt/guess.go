package smt

import (
	"math/big"
	"math/rand/v2"
	"slices"
)

// guesser looks for a model without Z3. It starts from the defaults, follows a false condition down
// to an unknown that could make it true, changes that, and mends what the change broke. It proves
// nothing, but finds most models far sooner than a solver, and with true products and hashes.
type guesser struct {
	circuit
	random *rand.Rand
	// steps counts work, and limit is where the alternative that is being tried must give up.
	steps, limit int
	// kept are the conditions that a change must leave as they are, or mend.
	kept []literal
	// pinned are the entries whose changes are being mended.
	pinned []pinnedEntry
	gain   big.Int
}

type literal struct {
	gate *gate
	want bool
}

type pinnedEntry struct {
	table *table
	at    int
}

const (
	deepestMending = 3
	firstTrySteps  = 500
	stepsPerTerm   = 8
	triesPerStart  = 4
)

// Guess returns a model of a formula, or nil if some steps do not find one. The same formula and
// steps give the same answer.
func (s *Solver) Guess(formula *Term, steps int) *Model {
	return s.GuessFrom(NewModel(), formula, steps)
}

// GuessFrom is like Guess, and starts from a model instead of the defaults.
func (s *Solver) GuessFrom(start *Model, formula *Term, steps int) *Model {
	if formula.Op == OpFalse {
		return nil
	}
	// A small formula has few ways to be true.
	steps = min(steps, firstTrySteps/4+stepsPerTerm*s.builder.Count(formula))
	if s.guesser == nil {
		s.guesser = &guesser{circuit: circuit{tables: map[string]*table{}}}
	}
	g := s.guesser
	g.random, g.steps = rand.New(rand.NewPCG(uint64(steps), 1)), 0
	g.kept, g.pinned = nil, nil
	defer g.undo(0)
	defer func() { s.Guessed += g.steps }()
	g.load(start)
	loaded := len(g.trail)
	for attempt := 0; g.steps < steps && s.ctx.Err() == nil; attempt++ {
		before := g.steps
		// Short tries find the easy models, and now and then a long one gets its chance.
		g.limit = min(steps, g.steps+firstTrySteps*((attempt+1)&-(attempt+1)))
		if g.wander(g.gateOf(formula)) {
			return g.model()
		}
		if attempt%triesPerStart == triesPerStart-1 {
			g.undo(loaded)
		}
		g.steps = max(g.steps, before+firstTrySteps/5)
	}
	return nil
}

// wander makes false conjuncts true one by one, and keeps its gains when it fails. Where the true
// ones stand in the way of one, it lets go of some.
func (g *guesser) wander(root *gate) bool {
	if root.Op != OpAnd {
		return g.satisfy(root, true)
	}
	for !g.holds(root) && !g.spent() {
		var broken []*gate
		g.kept = g.kept[:0]
		for i := range root.Args {
			if part := g.input(root, i); g.holds(part) {
				g.kept = append(g.kept, literal{part, true})
			} else {
				broken = append(broken, part)
			}
		}
		part := broken[g.random.IntN(len(broken))]
		if !g.attempt(false, func() bool { return g.satisfy(part, true) }) {
			g.kept = slices.DeleteFunc(g.kept, func(literal) bool { return g.random.IntN(2) == 0 })
			if !g.attempt(false, func() bool { return g.satisfy(part, true) }) {
				break
			}
		}
	}
	g.kept = g.kept[:0]
	return g.holds(root)
}

// attempt runs one of several alternatives on a share of the steps left, and undoes a failure.
func (g *guesser) attempt(last bool, try func() bool) bool {
	assigned, kept, limit := len(g.trail), len(g.kept), g.limit
	if !last {
		g.limit -= (g.limit - g.steps) / 5
	}
	done := try()
	if g.kept, g.limit = g.kept[:kept], limit; !done {
		g.undo(assigned)
	}
	return done
}

// attemptOn is an attempt to change one gate, of which it keeps the score.
func (g *guesser) attemptOn(target *gate, last bool, try func() bool) bool {
	if g.steps >= g.limit {
		return false
	}
	if !g.attempt(last, try) {
		target.failures++
		return false
	}
	target.failures /= 2
	return true
}

// promising returns the indexes of a gate's inputs in a random order that puts failures late.
func (g *guesser) promising(parent *gate) []int {
	ranks := make([]int, len(parent.Args))
	for i := range ranks {
		ranks[i] = g.rank(g.input(parent, i))<<20 | i
	}
	slices.Sort(ranks)
	for i := range ranks {
		ranks[i] &= 1<<20 - 1
	}
	return ranks
}

// rank is low, by and large, for a gate that has seldom failed.
func (g *guesser) rank(target *gate) int {
	return g.random.IntN(16+8*target.failures) + 2*target.failures
}

func (g *guesser) spent() bool {
	// In a large formula each change costs more, and so the budget buys fewer.
	const gatesPerStep = 32
	g.steps, g.computed = g.steps+1+g.computed/gatesPerStep, g.computed%gatesPerStep
	return g.steps > g.limit
}

// satisfy gives a condition a truth, or fails and changes nothing.
func (g *guesser) satisfy(cond *gate, want bool) bool {
	if g.holds(cond) == want {
		return true
	}
	if cond.Op == OpNot {
		return g.satisfy(g.input(cond, 0), !want)
	}
	if cond.Op < OpNot || g.spent() {
		return false
	}
	switch {
	case cond.Op == OpAnd && want:
		return g.attempt(true, func() bool { return g.satisfyAll(cond) })
	case cond.Op == OpAnd:
		parts := g.promising(cond)
		return slices.ContainsFunc(parts, func(i int) bool {
			return g.attemptOn(g.input(cond, i), i == parts[len(parts)-1], func() bool { return g.satisfy(g.input(cond, i), false) })
		})
	}
	number, bound := g.input(cond, 0), cond.Args[1].Value
	above := func() bool { return g.reach(number, interval{plus(bound, one), number.Max}) }
	switch {
	case cond.Op == OpLe && want:
		return g.reach(number, interval{number.Min, bound})
	case cond.Op == OpLe:
		return above()
	case want:
		return g.reach(number, interval{bound, bound})
	}
	return g.either(above, func() bool { return g.reach(number, interval{number.Min, plus(bound, minusOne)}) })
}

func (g *guesser) either(first, second func() bool) bool {
	if g.random.IntN(2) == 0 {
		first, second = second, first
	}
	return g.attempt(false, first) || g.attempt(true, second)
}

func (g *guesser) satisfyAll(and *gate) bool {
	var broken []*gate
	for i := range and.Args {
		if part := g.input(and, i); g.holds(part) {
			g.kept = append(g.kept, literal{part, true})
		} else {
			broken = append(broken, part)
		}
	}
	g.random.Shuffle(len(broken), func(i, j int) { broken[i], broken[j] = broken[j], broken[i] })
	for _, part := range broken {
		if !g.satisfy(part, true) {
			return false
		}
		g.kept = append(g.kept, literal{part, true})
	}
	return g.holds(and)
}

// assign changes an unknown, and mends the kept conditions that this breaks.
func (g *guesser) assign(unknown *gate, value *big.Int) bool {
	if slices.Contains(g.pinned, pinnedEntry{unknown.table, g.entryOf(unknown)}) {
		return false
	}
	g.set(unknown, value)
	isBroken := func(l literal) bool { return g.holds(l.gate) != l.want }
	if !slices.ContainsFunc(g.kept, isBroken) {
		return true
	}
	if len(g.pinned) == deepestMending {
		return false
	}
	all := g.kept
	g.pinned = append(g.pinned, pinnedEntry{unknown.table, len(unknown.table.entries) - 1})
	g.kept = slices.DeleteFunc(slices.Clone(all), isBroken)
	defer func() { g.kept, g.pinned = all, g.pinned[:len(g.pinned)-1] }()
	for _, l := range slices.DeleteFunc(slices.Clone(all), func(l literal) bool { return !isBroken(l) }) {
		if !g.satisfy(l.gate, l.want) {
			return false
		}
		g.kept = append(g.kept, l)
	}
	return true
}
