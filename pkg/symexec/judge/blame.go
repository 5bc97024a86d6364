package judge

import (
	"slices"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/symexec/machine"
)

var nowhere source.Span

// Blame returns the line to change, in a replay. A place that the run has comes before one that
// explains why it has none.
func (s *Scene) Blame() source.Span {
	for _, find := range []func(semantic.Blame) source.Span{s.place, s.placeInstead} {
		for _, blame := range s.Case.Blame {
			if blame.Getter != nil && s.Entry(blame.Getter.Decl) == nil {
				continue
			}
			if span := find(blame); span.File != nil {
				return span
			}
		}
	}
	return s.Run.Tx.Entry.Span
}

func (s *Scene) place(blame semantic.Blame) source.Span {
	switch blame.Kind {
	case semantic.BlameRefusal:
		return s.refusal()
	case semantic.BlameWrite:
		return s.lastWrite(s.asked(blame.Getter))
	case semantic.BlameCheck:
		return s.weakCheck(blame)
	case semantic.BlameAnswer:
		return s.overruling(s.asked(blame.Getter))
	case semantic.BlameUnlogged:
		return s.unlogged(s.asked(blame.Getter), blame.Decl)
	case semantic.BlameWrap:
		if len(s.Run.Wraps) > 0 {
			return s.Run.Wraps[0].Site.Place()
		}
	case semantic.BlameEvent:
		for i, effect := range slices.Backward(s.Run.Effects) {
			if s.occurrenceOf(blame.Decl, s.Run.Effects, i) != nil {
				return effect.Site.Place()
			}
		}
	}
	return nowhere
}

// placeInstead looks for what skipped a write or an event, or took its place.
func (s *Scene) placeInstead(blame semantic.Blame) source.Span {
	switch blame.Kind {
	case semantic.BlameReturn:
		return s.Run.ReturnedAt
	case semantic.BlameWrite:
		asked := s.asked(blame.Getter)
		if span := s.skipping(s.writesFor(asked)); span.File != nil {
			return span
		}
		for _, write := range slices.Backward(s.Run.Writes) {
			if asked.keeps(write.Cell) {
				return write.Site.Place()
			}
		}
	case semantic.BlameEvent:
		var sites []machine.Site
		effects := s.general().Effects
		for i, effect := range effects {
			if s.prover.occurrenceOf(blame.Decl, effects, i) != nil {
				sites = append(sites, effect.Site)
			}
		}
		if span := s.skipping(sites); span.File != nil || blame.Decl.Kind != semantic.Hook {
			return span
		}
		for _, effect := range slices.Backward(s.Run.Effects) {
			if effect.Call != nil && !effect.Call.ReadOnly && !effect.Call.Inside {
				return effect.Site.Place()
			}
		}
	}
	return nowhere
}

// general is the judged function's run from any state, which has the paths that a replay left out.
func (s *Scene) general() *machine.Run { return s.RunOf(s.Run.Tx.Entry) }

// asking is a getter's run after the judged call.
type asking struct {
	*machine.Run
	*template
}

func (s *Scene) asked(getter *semantic.Call) asking {
	r, _ := s.prepare(getter, s.after())
	return asking{s.recall(r, s.Run.After, nil), s.templateOf(r.tx.Entry)}
}

// keeps reports whether a cell has the getter's own slots, for any arguments.
func (t *template) keeps(cell machine.Cell) bool {
	for own := range t.own {
		if cell.Overlaps(own.cell) {
			return true
		}
	}
	return false
}

// lastWrite prefers a write to one of the getter's own slots to a write to a shared one.
func (s *Scene) lastWrite(asked asking) (span source.Span) {
	for _, write := range slices.Backward(s.Run.Writes) {
		for _, read := range asked.Reads {
			if !write.Overlaps(read.Cell) || s.EqAll(write.Keys, read.Keys) == s.False {
				continue
			}
			if asked.owns(read) {
				return write.Site.Place()
			}
			if span.File == nil {
				span = write.Site.Place()
			}
		}
	}
	return span
}

// writesFor returns where the judged function, on any path, would write a getter's own slots.
func (s *Scene) writesFor(asked asking) (sites []machine.Site) {
	isKey := func(general, key *smt.Term) bool { return s.Const(s.Model.Value(general)) == key }
	for _, write := range s.general().Writes {
		if slices.ContainsFunc(asked.Reads, func(read machine.Read) bool {
			return asked.owns(read) && write.Overlaps(read.Cell) && slices.EqualFunc(write.Keys, read.Keys, isKey)
		}) {
			sites = append(sites, write.Site)
		}
	}
	return sites
}

// overruling returns the getter's `return` where the call stored a value that it does not give.
func (s *Scene) overruling(asked asking) source.Span {
	if asked.OK != s.True || len(asked.Returns) == 0 {
		return nowhere
	}
	relays := func(read machine.Read) bool {
		return asked.owns(read) && s.Read(s.Run.After, read.Access) == asked.Returns[0].Word
	}
	stores := func(write machine.Write) bool { return asked.keeps(write.Cell) }
	if slices.ContainsFunc(asked.Reads, relays) || !slices.ContainsFunc(s.Run.Writes, stores) {
		return nowhere
	}
	return origin(asked.Run)
}

// refusal returns where the judged call, or else a look, was refused.
func (s *Scene) refusal() source.Span {
	runs := []*machine.Run{s.Run}
	for _, look := range slices.Backward(s.Looks) {
		if !look.Getter {
			runs = append(runs, look.Run)
		}
	}
	for _, run := range runs {
		if run.OK == s.False && len(run.Reverts) > 0 {
			return run.Reverts[len(run.Reverts)-1].Site.Place()
		}
		if s.refuses(run) != s.True {
			continue
		}
		// Where the judged call passes, the fault is the condition that tells the two apart.
		for _, branch := range slices.Backward(run.Branches) {
			differs := func(other machine.Branch) bool { return other.If == branch.If && other.Cond != branch.Cond }
			if run != s.Run && slices.ContainsFunc(s.Run.Branches, differs) {
				return branch.Site.Place()
			}
		}
		if run.ReturnedAt == run.Tx.Entry.Span && s.Changes(run) == s.False {
			return unanswered(run)
		}
		return origin(run)
	}
	return nowhere
}

// unanswered explains a call that did nothing and set no result: it dropped the refusal of the
// function that it overrides, or a condition led it past its work.
func unanswered(run *machine.Run) source.Span {
	for _, result := range slices.Backward(run.Results) {
		if result.Value.IsZero() && result.Site.Func.Name == run.Tx.Entry.Name {
			return result.Site.Span
		}
	}
	if len(run.Branches) == 0 {
		return nowhere
	}
	return run.Branches[len(run.Branches)-1].Site.Place()
}

// origin follows a run's result into the functions that only passed it on.
func origin(run *machine.Run) source.Span {
	span := run.ReturnedAt
	var value *smt.Term
	for _, result := range slices.Backward(run.Results) {
		switch site := result.Site; {
		case value == nil && site.Span == span:
			value = result.Value
		case result.Value == value && site.Place() == site.Span && site.Span.File != nil && site.Span.File.Role == source.Own &&
			site.Caller != nil && encloses(span, site.Caller.Span):
			span = site.Span
		}
	}
	return span
}

func encloses(outer, inner source.Span) bool {
	return outer.File == inner.File && outer.Start <= inner.Start && inner.End <= outer.End
}
