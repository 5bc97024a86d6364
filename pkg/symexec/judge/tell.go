package judge

import (
	"slices"
	"strings"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/symexec/machine"
)

// Tell returns the case's story. Word puts a value of a type into words; declared is its ABI type
// where that is known.
func (s *Scene) Tell(word func(v machine.Value, t semantic.Type, declared *abi.Type) string) string {
	var story strings.Builder
	for _, part := range s.Case.Story {
		if part.Expr == nil {
			story.WriteString(part.Text)
			continue
		}
		var declared *abi.Type
		if ref, isRef := part.Expr.(*semantic.Ref); isRef {
			declared = ref.Variable.ABI
		}
		story.WriteString(word(s.eval(part.Expr, s.after()).Value, part.Expr.Info().Type, declared))
	}
	return story.String()
}

// Blame returns the line to change. It is exact in a replay, where a run has one path.
func (s *Scene) Blame() source.Span {
	for _, blame := range s.Case.Blame {
		if span := s.place(blame); span.File != nil {
			return span
		}
	}
	return s.Run.Tx.Entry.Span
}

func (s *Scene) place(blame semantic.Blame) source.Span {
	switch blame.Kind {
	case semantic.BlameReturn:
		return s.Run.ReturnedAt
	case semantic.BlameWrite:
		return s.lastWrite(blame.Getter)
	case semantic.BlameEvent:
		for i, effect := range slices.Backward(s.Run.Effects) {
			if s.occurrenceOf(blame.Decl, s.Run.Effects, i) != nil {
				return effect.Site.Place()
			}
		}
		return source.Span{}
	}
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
		if s.refuses(run) == s.True {
			return run.ReturnedAt
		}
	}
	return source.Span{}
}

// lastWrite prefers a write to one of the getter's own slots to a write to a shared one.
func (s *Scene) lastWrite(getter *semantic.Call) (span source.Span) {
	if s.Entry(getter.Decl) == nil {
		return span
	}
	r, _ := s.prepare(getter, s.after())
	shape, reads := s.templateOf(r.tx.Entry), s.recall(r, s.Run.After, nil).Reads
	for _, write := range slices.Backward(s.Run.Writes) {
		for _, read := range reads {
			if !write.Overlaps(read.Cell) || s.EqAll(write.Keys, read.Keys) == s.False {
				continue
			}
			if shape.owns(read) {
				return write.Site.Place()
			}
			if span.File == nil {
				span = write.Site.Place()
			}
		}
	}
	return span
}
