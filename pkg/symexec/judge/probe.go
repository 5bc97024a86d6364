package judge

import (
	"fmt"
	"math/big"
	"slices"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/symexec/machine"
)

// template is what a getter does with any arguments in any state.
type template struct {
	own map[load]bool
	// rated is set where its value is shares at a rate that can move.
	rated   bool
	largest *big.Int
}

// load is a statement that reads a cell. Unlike its keys, it is the same in a replay.
type load struct {
	cell machine.Cell
	span source.Span
}

func (t *template) owns(read machine.Read) bool { return t.own[load{read.Cell, read.Span}] }

func (j *Judge) templateOf(entry *ir.Entry) *template {
	if known := j.templates[entry]; known != nil {
		return known
	}
	j = j.prover
	tx := *j.anyTx
	tx.Label, tx.Entry, tx.Value, tx.Args = "look", entry, j.Zero, nil
	for i, param := range entry.Params {
		tx.Args = append(tx.Args, j.Fresh(fmt.Sprintf("parameter %d %s", i, param.Type), param.Type))
	}
	isOwn := func(terms ...*smt.Term) bool {
		return slices.ContainsFunc(tx.Args, func(arg machine.Value) bool { return arg.Word != nil && j.Mentions(arg.Word, terms...) })
	}
	run := j.Execute(j.open, &tx)
	t := &template{own: map[load]bool{}, largest: smt.Mask(256)}
	for _, read := range run.Reads {
		if isOwn(read.Keys...) {
			t.own[load{read.Cell, read.Span}] = true
		}
	}
	if len(run.Returns) > 0 && run.Returns[0].Word != nil {
		result := run.Returns[0].Word
		if result.Max.Cmp(t.largest) < 0 {
			t.largest = result.Max
		}
		for _, product := range j.Find(func(t *smt.Term) bool { return t.Op == smt.OpMul || t.Op == smt.OpDiv }, result) {
			for i, shares := range product.Args {
				rate := product.Args[1-i]
				t.rated = t.rated || isOwn(shares) && !isOwn(rate) && j.Moves(rate)
			}
		}
	}
	j.templates[entry] = t
	return t
}

// Moves reports whether a term may differ between one transaction and the next.
func (j *Judge) Moves(t *smt.Term) bool {
	return j.IsFleeting(t) || len(j.Find(func(t *smt.Term) bool { return j.opening.CellOf(t) != nil }, t)) > 0
}

// IsFleeting reports whether a term depends on more than storage: on the time, the caller, or an
// outside contract's present answer.
func (j *Judge) IsFleeting(t *smt.Term) bool {
	tx := j.anyTx
	return len(j.Find(func(t *smt.Term) bool {
		return t == tx.Time || t == tx.Block || t == tx.Caller || t == tx.Origin ||
			t.Op == smt.OpUnknown && machine.IsAnswer(t.Name) && len(t.Args) > 0 && t.Args[0] == j.One
	}, t)) > 0
}

func (s *Scene) probe(e *semantic.Probe, at moment) value {
	r, offered := s.prepare(e.Call, at)
	switch {
	case !offered:
		return s.unknowable(e.Type)
	case r.possible == s.False:
		return s.needing(s.False, s.zero(e.Type))
	case at.world == nil:
		return s.zero(e.Type)
	case e.Name == "can":
		return s.needing(r.possible, s.word(s.accepts(s.take(r, at.world, at), r.decl)))
	case e.Name == "reported":
		r.mayRelay = true
		return s.needing(r.possible, s.returned(s.take(r, at.world, at), e.Call.Result, e.Type))
	}
	shape := s.templateOf(r.tx.Entry)
	switch e.Name {
	case "rounding":
		return s.word(s.Flag(s.Bool(shape.rated)))
	case "largest":
		return s.word(s.Const(shape.largest))
	case "stored":
		return s.word(s.stored(r, at.world))
	case "passive":
		if !shape.rated || s.deploying() {
			return s.word(s.False)
		}
		return s.word(s.slotsDiffer(r, at.world, false))
	}
	return s.needing(r.possible, s.difference(e, r, at))
}

func (s *Scene) stored(r request, world *machine.World) *smt.Term {
	shape := s.templateOf(r.tx.Entry)
	var filled []*smt.Term
	for _, read := range s.recall(r, world, nil).Reads {
		if shape.owns(read) {
			filled = append(filled, s.Ne(s.Read(world, read.Access), s.Zero))
		}
	}
	return s.Or(filled...)
}

// slotsDiffer is true where one of a getter's own slots, or else a shared one, has changed.
func (s *Scene) slotsDiffer(r request, world *machine.World, own bool) *smt.Term {
	shape, before := s.templateOf(r.tx.Entry), s.before()
	var differences []*smt.Term
	for _, read := range s.recall(r, before, nil).Reads {
		if shape.owns(read) == own {
			differences = append(differences, s.Ne(s.Read(before, read.Access), s.Read(world, read.Access)))
		}
	}
	return s.Or(differences...)
}

// difference is change or changed.
func (s *Scene) difference(e *semantic.Probe, r request, at moment) value {
	answer := func(taken *machine.Run) value { return s.returned(taken, e.Call.Result, e.Call.Type) }
	shape, before := s.templateOf(r.tx.Entry), s.before()
	old := s.zero(e.Call.Type)
	if before != nil {
		old = answer(s.take(r, before, at))
	}
	now := answer(s.take(r, at.world, at))
	active := now
	if before != nil && (shape.rated || e.Name == "changed") && s.slotsDiffer(r, at.world, false) != s.False {
		blended := s.recall(r, before, at.world)
		s.Cuts = append(s.Cuts, blended.Cuts...)
		active = answer(blended)
	}
	if shape.rated {
		now = active
	}
	v := value{defined: s.And(old.defined, now.defined, active.defined)}
	if e.Name == "change" {
		v.Word = s.Sub(now.Word, old.Word)
		return v
	}
	v.Word = s.And(s.Not(s.Same(now.Value, old.Value)), s.Not(s.Same(active.Value, old.Value)))
	if before == nil {
		v.Word = s.And(v.Word, s.stored(r, at.world))
	} else if e.Call.Type == semantic.Text && v.Word != s.False {
		// Equal texts that were put together in different ways may compare as different.
		v.Word = s.And(v.Word, s.slotsDiffer(r, at.world, true))
	}
	return v
}

// Observes reports whether a getter that some rule has asked reads a cell.
func (j *Judge) Observes(cell machine.Cell) bool { return j.observed[cell] }
