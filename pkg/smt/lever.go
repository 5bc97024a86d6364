package smt

import (
	"cmp"
	"math/big"
	"slices"
)

// lever is a way to move a number that is made of sums and choices: a part to change, or a choice
// to flip. Its weight is what one unit of it adds to the number as the choices now stand.
type lever struct {
	*gate
	weight *big.Int
	// under is the choice whose taken branch holds it.
	under *lever
	rank  int
}

// levers takes a number apart along the branches that are taken. A part that occurs several times
// is one lever, whose weights may cancel.
func (g *guesser) levers(found []*lever, number *gate, weight *big.Int, under *lever) []*lever {
	const mostLevers = 64
	switch {
	case number.Op == OpConst || len(found) >= mostLevers:
	case number.Op == OpSum:
		for i, coef := range number.Coefs {
			found = g.levers(found, g.input(number, i), times(weight, coef), under)
		}
	default:
		at := slices.IndexFunc(found, func(l *lever) bool { return l.gate == number })
		if at < 0 {
			at, found = len(found), append(found, &lever{gate: number, weight: zero, under: under})
		}
		found[at].weight = plus(found[at].weight, weight)
		if number.Op == OpIte {
			return g.levers(found, g.branch(number, true), weight, found[at])
		}
	}
	return found
}

func (g *guesser) branch(choice *gate, taken bool) *gate {
	if g.holds(g.input(choice, 0)) == taken {
		return g.input(choice, 1)
	}
	return g.input(choice, 2)
}

// moveLinear pulls one lever, and then others for as long as the number falls short. After a flip,
// it first tries what the flip uncovered: the levers that are not among the earlier ones.
func (g *guesser) moveLinear(number *gate, target interval, earlier []*lever, depth int) bool {
	const deepest, flipCost, staleCost, partialCost = 6, 8, 1 << 10, 1 << 20
	if target.has(g.valueOf(number)) {
		return true
	}
	if depth >= deepest || g.spent() {
		return false
	}
	all := g.levers(nil, number, one, nil)
	gap := target.shifted(new(big.Int).Neg(g.valueOf(number)))
	var useful []*lever
	for _, l := range all {
		isOld := slices.ContainsFunc(earlier, func(e *lever) bool { return e.gate == l.gate })
		if l.weight.Sign() == 0 || isOld && l.Op == OpIte && depth > 1 {
			continue
		}
		room := l.Term
		if l.Op == OpIte {
			room = g.branch(l.gate, false).Term
		}
		helps, closes := g.promise(l, room, gap)
		if !helps {
			continue
		}
		if l.rank = g.rank(l.gate); !closes {
			l.rank += partialCost
		}
		if isOld {
			l.rank += staleCost
		}
		if l.Op == OpIte {
			l.rank += flipCost
		}
		useful = append(useful, l)
	}
	slices.SortStableFunc(useful, func(a, b *lever) int { return cmp.Compare(a.rank, b.rank) })
	return slices.ContainsFunc(useful, func(l *lever) bool {
		return g.attemptOn(l.gate, l == useful[len(useful)-1], func() bool {
			if l.Op == OpIte {
				return g.pull(l, gap) && g.moveLinear(number, target, all, depth+1)
			}
			return g.pull(l, gap) && g.moveLinear(number, target, all, depth+2)
		})
	})
}

// promise says whether a lever, given some room, can narrow a gap, and whether it can close it.
func (g *guesser) promise(l *lever, room *Term, gap interval) (helps, closes bool) {
	near, far, direction := gap.low, gap.high, gap.low.Sign()
	if direction < 0 {
		near, far = far, near
	}
	least, most := room.Min, room.Max
	if direction != l.weight.Sign() {
		least, most = most, least
	}
	gain := func(to *big.Int) *big.Int {
		now := g.valueOf(l.gate)
		return g.gain.Mul(g.scratch.Sub(to, now), l.weight)
	}
	best := gain(most)
	if best.Sign() != direction {
		return false, false
	}
	return true, best.Cmp(near) != -direction && gain(least).Cmp(far) != direction
}

// needed returns the values of a lever that close a gap.
func (g *guesser) needed(l *lever, gap interval) interval {
	return gap.over(l.weight).shifted(g.valueOf(l.gate))
}

func (g *guesser) pull(l *lever, gap interval) bool {
	for above := l.under; above != nil; above = above.under {
		cond := g.input(above.gate, 0)
		g.kept = append(g.kept, literal{cond, g.holds(cond)})
	}
	if l.Op == OpIte {
		flipped := literal{g.input(l.gate, 0), !g.holds(g.input(l.gate, 0))}
		if !g.satisfy(flipped.gate, flipped.want) {
			return false
		}
		g.kept = append(g.kept, flipped)
		return true
	}
	needed := g.needed(l, gap)
	if needed.within(l.Term).isEmpty() {
		nearest := interval{l.Min, l.Max}.nearest(needed.low)
		needed = interval{nearest, nearest}
	}
	return g.reach(l.gate, needed)
}
