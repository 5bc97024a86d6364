package judge

import (
	"slices"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/symexec/machine"
)

// movement is what an event says that one account gains, or loses.
type movement struct {
	account, amount *smt.Term
	gains           bool
}

// movements reads the last three parameters of an event as a source, a destination and an amount.
func (s *Scene) movements(event *semantic.Decl) (all []movement) {
	for i := range s.Run.Effects {
		found := s.occurrenceOf(event, s.Run.Effects, i)
		if found == nil || len(found.args) < 3 || found.args[len(found.args)-1].Word == nil {
			continue
		}
		args := found.args[len(found.args)-3:]
		all = append(all, movement{args[0].Word, args[2].Word, false}, movement{args[1].Word, args[2].Word, true})
	}
	return all
}

// unlogged returns the last write to a getter's mapping that the call's events do not account for.
// One for an account that they do not even name comes first.
func (s *Scene) unlogged(asked asking, event *semantic.Decl) (span source.Span) {
	logged := s.movements(event)
	unmet := slices.Clone(logged)
	for i, write := range slices.Backward(s.Run.Writes) {
		if len(logged) == 0 || !asked.keeps(write.Cell) || write.Field.Bits <= 8 {
			continue
		}
		before := s.valueBefore(i)
		gains, amount := s.Lt(before, write.Value) == s.True, s.Sub(write.Value, before)
		if !gains {
			amount = s.Sub(before, write.Value)
		}
		unmet = slices.DeleteFunc(unmet, func(m movement) bool { return m.gains == gains && slices.Contains(write.Keys, m.account) })
		named, matched, total := false, false, s.Zero
		for _, m := range logged {
			if m.gains == gains && slices.Contains(write.Keys, m.account) {
				// Shares cannot be compared with the events' amounts.
				named, matched, total = true, matched || asked.rated || m.amount == amount, s.Add(total, m.amount)
			}
		}
		switch {
		case matched || total == amount:
		case !named:
			return write.Site.Place()
		case span.File == nil:
			span = write.Site.Place()
		}
	}
	if span.File != nil {
		return span
	}
	return s.skipping(s.owed(asked, unmet))
}

func (s *Scene) valueBefore(i int) *smt.Term {
	write := s.Run.Writes[i]
	for _, earlier := range slices.Backward(s.Run.Writes[:i]) {
		if earlier.Cell == write.Cell && slices.Equal(earlier.Keys, write.Keys) {
			return earlier.Value
		}
	}
	return s.Read(s.Run.Before, write.Access)
}

// owed returns where the function could write for the movements that were announced and not made.
func (s *Scene) owed(asked asking, unmet []movement) (sites []machine.Site) {
	for _, write := range s.general().Writes {
		if asked.keeps(write.Cell) && slices.ContainsFunc(unmet, func(m movement) bool {
			return !m.amount.IsZero() && slices.ContainsFunc(write.Keys, func(key *smt.Term) bool { return s.Const(s.Model.Value(key)) == m.account })
		}) {
			sites = append(sites, write.Site)
		}
	}
	return sites
}
