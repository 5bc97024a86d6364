package judge

import (
	"slices"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/symexec/machine"
)

// Disguise makes a transaction see storage as if its caller held no office: no variable has its
// address, and it has no flag but those that other accounts gave it.
func (j *Judge) Disguise(tx *machine.Tx) {
	tx.Intercept = func(read machine.Read, stored *smt.Term) *smt.Term {
		if len(read.Keys) == 0 && read.Field.Bits >= 160 {
			return j.Ite(j.Eq(stored, tx.Caller), j.One, stored)
		}
		isAccount := func(key *smt.Term) bool {
			return key != tx.Caller && key.Fits(160) && key.Max.Cmp(machine.FirstOrdinary) >= 0
		}
		if j.isFlag(read.Cell) && slices.Contains(read.Keys, tx.Caller) && !slices.ContainsFunc(read.Keys, isAccount) {
			return j.Zero
		}
		return stored
	}
}

func (j *Judge) isFlag(cell machine.Cell) bool {
	open := j.opening.Find(cell)
	return cell.Field.Bits == 8 || open != nil && open.Range.Max.BitLen() <= 1
}

// IsSpelledOut is true where a run's caller is an address that the function has as a literal.
func (j *Judge) IsSpelledOut(run *machine.Run) *smt.Term {
	entry := run.Tx.Entry
	wallets, known := j.wallets[entry]
	if !known {
		general := j.RunOf(entry)
		values, _ := j.singledOut(general.OK, general.Tx.Caller)
		wallets = slices.DeleteFunc(values, func(t *smt.Term) bool { return !t.IsConst() })
		j.wallets[entry] = wallets
	}
	is := j.False
	for _, wallet := range wallets {
		is = j.Or(is, j.Eq(run.Tx.Caller, wallet))
	}
	return is
}

// privileged is true where the judged call would revert if its caller held no office.
func (s *Scene) privileged() *smt.Term {
	if s.deploying() {
		return s.False
	}
	if s.disguised[s.Run] == nil {
		tx := *s.Run.Tx
		s.Disguise(&tx)
		s.disguised[s.Run] = s.Execute(s.Run.Before, &tx)
	}
	disguised := s.disguised[s.Run]
	return s.Or(s.IsSpelledOut(s.Run), s.And(s.Not(disguised.OK), s.Completes(disguised)))
}

// named is true where the judged call changes a slot that has an account as a key, or a variable
// that holds it. With fromZero, only a slot of the first kind counts, and only if it was empty.
func (s *Scene) named(account *smt.Term, fromZero bool) *smt.Term {
	var changes []*smt.Term
	for _, write := range s.Run.Writes {
		if !write.IsState(s.Token) {
			continue
		}
		before, after := s.Read(s.Run.Before, write.Access), s.Read(s.Run.After, write.Access)
		changed, names := s.Ne(before, after), write.Keys
		if fromZero {
			changed = s.And(changed, s.Eq(before, s.Zero))
		} else if len(names) == 0 && write.Field.Bits == 160 {
			names = []*smt.Term{before, after}
		}
		for _, name := range names {
			changes = append(changes, s.And(changed, s.Eq(name, account)))
		}
	}
	return s.Or(changes...)
}

// relayed is true where a run's result is nothing but an outside contract's answer.
func (j *Judge) relayed(run *machine.Run) *smt.Term {
	if len(run.Returns) == 0 || run.Returns[0].Word == nil {
		return j.False
	}
	result := run.Returns[0].Word
	if j.Mode != machine.Replaying {
		return j.relaying(result)
	}
	return j.Bool(slices.ContainsFunc(run.Asked, func(asked *machine.Effect) bool { return j.WordAt(asked.Call.Output, j.Zero) == result }))
}
