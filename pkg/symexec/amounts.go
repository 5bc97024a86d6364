package symexec

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/symexec/machine"
)

// amount is a variable, or the sum of a mapping's entries.
type amount struct{ machine.Cell }

func (q amount) String() string {
	if q.Shape.Keys > 0 {
		return "the sum of " + q.Cell.String()
	}
	return q.Cell.String()
}

func (q amount) isNumber() bool {
	return q.Field.Bits > 8 && q.Field.Bits != 160 && !q.Field.IsText() && q.Shape.Keys <= 1 && !q.Shape.IsArray()
}

func (a *analysis) amountIn(world *machine.World, q amount) *smt.Term {
	if q.Shape.Keys > 0 {
		return a.judge.SumOf(world, q.Cell)
	}
	return a.readCell(world, q.Cell, nil)
}

// gain is how much an amount has grown since deployment.
func (a *analysis) gain(world *machine.World, q amount) *smt.Term {
	return a.Sub(a.amountIn(world, q), a.amountIn(a.deployment.After, q))
}

const mostAmounts = 8

// amountGuesses compare amounts with what they were at deployment.
func (a *analysis) amountGuesses(cells []machine.Cell) (guesses []*invariant) {
	guess := func(holds func(*machine.World) *smt.Term, format string, args ...any) {
		guesses = a.guessing(guesses, &invariant{text: fmt.Sprintf(format, args...),
			at: func(world *machine.World, _ []*smt.Term) *smt.Term { return holds(world) }})
	}
	var numbers, switches []amount
	for _, cell := range cells {
		if q := (amount{cell}); q.isNumber() && len(numbers) < mostAmounts {
			numbers = append(numbers, q)
		} else if cell.Shape.Keys == 0 && cell.Field.Bits <= 8 && len(switches) < mostAmounts/2 {
			switches = append(switches, q)
		}
	}
	for _, q := range slices.Concat(numbers, switches) {
		guess(func(w *machine.World) *smt.Term { return a.Le(a.gain(w, q), a.Zero) }, "%s never exceeds its value at deployment", q)
	}
	for _, q := range numbers {
		guess(func(w *machine.World) *smt.Term { return a.Le(a.Zero, a.gain(w, q)) }, "%s never falls below its value at deployment", q)
		if guesses = a.guessCounter(guesses, q.Cell); q.Shape.Keys > 0 {
			guesses = a.guessSlow(guesses, &invariant{text: q.String()}, q.Field.Bits, func(w *machine.World, _ []*smt.Term) *smt.Term { return a.amountIn(w, q) })
		}
		for _, s := range switches {
			guess(func(w *machine.World) *smt.Term {
				return a.Implies(a.Eq(a.gain(w, s), a.Zero), a.Eq(a.gain(w, q), a.Zero))
			},
				"%s is as at deployment for as long as %s is", q, s)
		}
	}
	for _, balance := range a.balances(numbers) {
		guess(func(w *machine.World) *smt.Term { return a.Eq(balance.gain(a, w), a.Zero) }, "%s stays as at deployment", balance)
		guess(func(w *machine.World) *smt.Term { return a.Le(balance.gain(a, w), a.Zero) }, "%s never exceeds its value at deployment", balance)
	}
	return guesses
}

// combination is a sum of amounts, some of which are subtracted.
type combination []signedAmount

type signedAmount struct {
	amount
	sign int64
}

func (c combination) gain(a *analysis, world *machine.World) *smt.Term {
	total := a.Zero
	for _, q := range c {
		total = a.AddScaled(total, a.gain(world, q.amount), big.NewInt(q.sign))
	}
	return total
}

func (c combination) String() string {
	var text strings.Builder
	for i, q := range c {
		if i > 0 {
			text.WriteString(map[int64]string{1: " plus ", -1: " less "}[q.sign])
		}
		text.WriteString(q.String())
	}
	return text.String()
}

// balances returns the combinations, of a mapping's sum with up to two other amounts, that no sample
// call raises, and that one of them keeps level by moving its parts.
func (a *analysis) balances(numbers []amount) (found []combination) {
	all := a.withCompanions(numbers)
	samples := a.sampleChanges(all)
	fits := func(c combination) bool {
		moves := false
		for _, sample := range samples {
			total := new(big.Int)
			for _, q := range c {
				total.Add(total, new(big.Int).Mul(sample[q.amount], big.NewInt(q.sign)))
			}
			if total.Sign() > 0 {
				return false
			}
			moves = moves || total.Sign() == 0 && sample[c[len(c)-1].amount].Sign() != 0
		}
		return moves
	}
	var extend func(c combination, others []amount)
	extend = func(c combination, others []amount) {
		for i, other := range others {
			for _, sign := range []int64{1, -1} {
				if longer := append(slices.Clip(c), signedAmount{other, sign}); other != c[0].amount && len(found) < mostAmounts {
					if fits(longer) {
						found = append(found, longer)
					}
					if len(longer) < 3 {
						extend(longer, others[i+1:])
					}
				}
			}
		}
	}
	for _, q := range numbers {
		if q.Shape.Keys > 0 {
			extend(combination{{q, 1}}, all)
		}
	}
	return found
}

// withCompanions adds the amounts that some function writes together with a mapping among them.
func (a *analysis) withCompanions(numbers []amount) []amount {
	all := slices.Clone(numbers)
	for _, entry := range a.actions {
		writes := a.RunOf(entry).Writes
		if !slices.ContainsFunc(writes, func(w machine.Write) bool { return len(w.Keys) > 0 && slices.Contains(numbers, amount{w.Cell}) }) {
			continue
		}
		for _, write := range writes {
			if q := (amount{write.Cell}); write.IsState(a.Token) && q.isNumber() && a.opening.Find(q.Cell) != nil && !slices.Contains(all, q) && len(all) < mostAmounts+4 {
				all = append(all, q)
			}
		}
	}
	return all
}

// sampleChanges returns, for some calls that change an amount, how each one changes.
func (a *analysis) sampleChanges(amounts []amount) (samples []map[amount]*big.Int) {
	for _, entry := range a.actions {
		run := a.RunOf(entry)
		changes, plain := map[amount]*smt.Term{}, run.OK
		for _, q := range amounts {
			changes[q] = a.Sub(a.amountIn(run.After, q), a.amountIn(run.Before, q))
		}
		for _, wrap := range run.Wraps {
			plain = a.And(plain, a.Not(wrap.Cond))
		}
		seen := map[amount]bool{}
		for _, moved := range amounts {
			if seen[moved] {
				continue
			}
			if model := a.solver.Guess(a.And(plain, a.Ne(changes[moved], a.Zero)), quickGuess); model != nil {
				sample := map[amount]*big.Int{}
				for _, q := range amounts {
					sample[q] = model.Value(changes[q])
					seen[q] = seen[q] || sample[q].Sign() != 0
				}
				samples = append(samples, sample)
			}
		}
	}
	return samples
}
