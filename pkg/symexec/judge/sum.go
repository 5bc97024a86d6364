package judge

import (
	"fmt"
	"math/big"
	"slices"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/symexec/machine"
)

// Ghost is an unknown that stands for the sum of Body over all values of Key.
type Ghost struct {
	Total, Key, Body *smt.Term
}

// GhostOf returns the sum that an unknown stands for, or nil.
func (j *Judge) GhostOf(unknown *smt.Term) *Ghost { return j.ghosts[unknown] }

// overKeys evaluates an aggregate over all accounts or ids. It evaluates the body once, for an
// unknown key. The keys that matter are then those that the result compares it with.
func (s *Scene) overKeys(e *semantic.Aggregate, at moment) value {
	share := func(key *smt.Term) value {
		v := s.eval(e.Body, at.with(e.Variable, s.word(key)))
		switch e.Op {
		case "any":
			v.Word = s.Flag(v.Word)
		case "all":
			v.Word = s.Flag(s.Not(v.Word))
		}
		v.Word = s.Ite(v.defined, v.Word, s.Zero)
		return v
	}
	key := s.Unknown(fmt.Sprintf("key %d %s", s.depth, e.Variable.ABI), smt.Unsigned(e.Variable.ABI.Bits))
	s.depth++
	looks := len(s.Looks)
	body := share(key)
	var total value
	if s.Mode == machine.Replaying {
		// A replay looks at each key for real, so that a proof can show them.
		s.Looks = s.Looks[:looks]
		keys, rest := s.singledOut(body.Word, key)
		total = s.needing(s.Bool(rest.IsZero()), s.word(s.SumAt(key, keys, func(k *smt.Term) *smt.Term { return share(k).Word })))
	} else {
		total = s.total(body.Word, key)
	}
	if s.Case != nil {
		total = s.needing(s.definedThroughout(body, key), total)
	}
	s.depth--
	switch e.Op {
	case "any":
		total.Word = s.Lt(s.Zero, total.Word)
	case "all":
		total.Word = s.Le(total.Word, s.Zero)
	}
	return total
}

// definedThroughout is false where a getter in a sum reverts for a key other than 0, which many
// refuse. A sum that leaves such a key out would accuse wrongly.
func (j *Judge) definedThroughout(body value, key *smt.Term) *smt.Term {
	if body.defined == j.True {
		return j.True
	}
	if j.Mode == machine.Searching {
		// It is seldom false, and the replay will tell.
		return j.True
	}
	both := j.Add(body.Word, j.Flag(body.defined))
	if known := j.definedness[both]; known != nil {
		return known
	}
	keys, _ := j.singledOut(both, key)
	_, all := j.singledOut(body.defined, key)
	if j.Mode == machine.Replaying {
		all = j.Bool(all != j.False)
	}
	defer func() { j.definedness[both] = all }()
	for _, k := range keys {
		all = j.And(all, j.Implies(j.And(j.Ne(k, j.Zero), j.Within(k, key)), j.At(key, body.defined)(k)))
	}
	return all
}

// largestSearchedSum is, in terms, the most that a search spells out for one sum.
const largestSearchedSum = 20_000

func (j *Judge) total(body, key *smt.Term) value {
	if known := j.sums[body]; known != nil {
		return j.word(known)
	}
	sum := j.sumOfPoints(body, key, map[*smt.Term]*smt.Term{})
	if sum == nil {
		keys, rest := j.singledOut(body, key)
		if j.Mode == machine.Searching && len(keys)*j.Count(body) > largestSearchedSum {
			return value{Value: machine.Value{Word: j.Zero}, defined: j.False}
		}
		if !rest.IsZero() && j.Mode == machine.Searching {
			return value{Value: machine.Value{Word: j.SumAt(key, keys, j.At(key, body))}, defined: j.Eq(rest, j.Zero)}
		}
		sum = j.Add(j.ghost(rest, key), j.SumAt(key, keys, j.At(key, j.Sub(body, rest))))
	}
	j.sums[body] = sum
	return j.word(sum)
}

// SumOf returns the sum of a mapping's entries over all addresses.
func (j *Judge) SumOf(world *machine.World, cell machine.Cell) *smt.Term {
	key := j.Unknown("key 0 address", smt.Unsigned(160))
	return j.total(j.Read(world, machine.Access{Cell: cell, Keys: []*smt.Term{key}}), key).Word
}

// At returns body as a function of key.
func (j *Judge) At(key, body *smt.Term) func(*smt.Term) *smt.Term {
	return func(value *smt.Term) *smt.Term { return j.Substitute(map[*smt.Term]*smt.Term{key: value}).Apply(body) }
}

// SumAt adds up the shares of some values of key, counting equal ones once.
func (j *Judge) SumAt(key *smt.Term, values []*smt.Term, share func(*smt.Term) *smt.Term) *smt.Term {
	total := j.Zero
	for i, value := range values {
		counts := []*smt.Term{j.Within(value, key)}
		for _, earlier := range values[:i] {
			counts = append(counts, j.Ne(value, earlier))
		}
		if cond := j.And(counts...); cond != j.False {
			total = j.Add(total, j.Ite(cond, share(value), j.Zero))
		}
	}
	return total
}

// singledOut returns the values that body compares key with, and body for any other value.
func (j *Judge) singledOut(body, key *smt.Term) (values []*smt.Term, rest *smt.Term) {
	differs := map[*smt.Term]*smt.Term{}
	for _, equality := range j.Find(func(t *smt.Term) bool { return t.Op == smt.OpEq }, body) {
		if value := j.SolveFor(key, equality); value != nil {
			if differs[equality] = j.False; !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
	}
	return values, j.Substitute(differs).Apply(body)
}

// sumOfPoints sums a body made of terms that are 0 for all keys but one. Such a sum needs no
// case for keys that coincide. It returns nil for any other body.
func (j *Judge) sumOfPoints(body, key *smt.Term, done map[*smt.Term]*smt.Term) (sum *smt.Term) {
	if known, seen := done[body]; seen {
		return known
	}
	defer func() { done[body] = sum }()
	switch {
	case body.IsZero():
		return body
	case body.Op == smt.OpSum && body.Value.Sign() == 0:
		total := j.Zero
		for i, atom := range body.Args {
			part := j.sumOfPoints(atom, key, done)
			if part == nil {
				return nil
			}
			total = j.AddScaled(total, part, body.Coefs[i])
		}
		return total
	case body.Op != smt.OpIte:
		return nil
	case !j.Mentions(key, body.Args[0]):
		if then, otherwise := j.sumOfPoints(body.Args[1], key, done), j.sumOfPoints(body.Args[2], key, done); then != nil && otherwise != nil {
			return j.Ite(body.Args[0], then, otherwise)
		}
	case body.Args[2].IsZero():
		for _, fact := range smt.Conjuncts(body.Args[0]) {
			if value := j.SolveFor(key, fact); value != nil {
				return j.SumAt(key, []*smt.Term{value}, j.At(key, body))
			}
		}
	}
	return nil
}

func (j *Judge) ghost(body, key *smt.Term) *smt.Term {
	switch {
	case body.IsZero():
		return body
	case body.Op == smt.OpSum && body.Value.Sign() == 0:
		return j.MapSum(body, func(atom *smt.Term) *smt.Term { return j.ghost(atom, key) })
	case body.Op == smt.OpIte && !j.Mentions(key, body.Args[0]):
		return j.Ite(body.Args[0], j.ghost(body.Args[1], key), j.ghost(body.Args[2], key))
	}
	keys := new(big.Int).Add(key.Max, smt.Pow2(0))
	r := smt.Range{Min: new(big.Int), Max: new(big.Int), Default: new(big.Int)}
	if body.Min.Sign() < 0 {
		r.Min.Mul(body.Min, keys)
	}
	if body.Max.Sign() > 0 {
		r.Max.Mul(body.Max, keys)
	}
	total := j.Unknown(fmt.Sprintf("sum%d", body.ID), r)
	j.ghosts[total] = &Ghost{total, key, body}
	return total
}
