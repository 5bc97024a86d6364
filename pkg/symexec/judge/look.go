package judge

import (
	"fmt"
	"slices"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/symexec/machine"
)

// relayReason is the reason of the cut where a getter only passes on another contract's answer.
const relayReason = "the getter only relays another contract's answer"

type lookKey struct {
	label string
	entry *ir.Entry
	// blend, if set, is the world that the getter's own slots come from.
	world, blend *machine.World
	caller, time *smt.Term
	args         [5]argumentKey
	mayRelay     bool
}

type argumentKey struct {
	word  *smt.Term
	bytes *machine.Bytes
}

// request is a call of one of the token's functions, with its arguments evaluated.
type request struct {
	tx       *machine.Tx
	decl     *semantic.Decl
	possible *smt.Term
	// mayRelay is set where another contract's answer will do as the result.
	mayRelay bool
}

// prepare returns false, with a cut, if the contract lacks the function.
func (s *Scene) prepare(call *semantic.Call, at moment) (request, bool) {
	entry := s.Entry(call.Decl)
	if entry == nil {
		s.doubt(fmt.Sprintf("the rule needs `%s`, which the contract lacks", call.Decl.Signature()), s.Run.Tx.Entry)
		return request{}, false
	}
	tx := *s.Run.Tx
	tx.Callback = nil
	tx.Entry, tx.Args, tx.Value, tx.Intercept = entry, nil, s.Zero, nil
	// A getter keeps the judged call's label, and so is asked on the same chain and in the same block.
	if !call.Decl.View {
		tx.Label = "look"
	}
	r := request{tx: &tx, decl: call.Decl, possible: s.True}
	for i, arg := range call.Args {
		v := s.eval(arg, at)
		converted, fits := s.toABI(entry.Params[i].Type, v.Value)
		tx.Args, r.possible = append(tx.Args, converted), s.And(r.possible, v.defined, fits)
	}
	if call.By != nil {
		by := s.eval(call.By, at)
		tx.Caller, tx.Origin, r.possible = by.Word, by.Word, s.And(r.possible, by.defined, s.CanCall(s.Run.After, by.Word))
	}
	return r, true
}

func (s *Scene) doubt(reason string, entry *ir.Entry) {
	s.Cuts = append(s.Cuts, machine.Cut{Kind: machine.Unmodelled, Guard: s.True, Reason: reason, Span: entry.Span})
}

// unknowable stands for a value that could not be worked out.
func (s *Scene) unknowable(t semantic.Type) value {
	v := s.zero(t)
	name := fmt.Sprintf("unknowable%d", s.Size())
	v.defined = s.Eq(s.Unknown(name, smt.Unsigned(1)), s.Zero)
	switch t {
	case semantic.Bool:
		v.Word = s.Eq(s.Unknown(name+" truth", smt.Unsigned(1)), s.Zero)
	case semantic.Text:
		v.Value = s.Fresh(name, &abi.Type{Kind: abi.Bytes})
	case semantic.List:
		v.Value = s.Fresh(name, &abi.Type{Kind: abi.Slice, Elem: &abi.Type{Bits: 256}})
	default:
		v.Word = s.Unknown(name+" number", smt.Range{Min: s.Sub(s.Zero, s.Const(smt.Pow2(256))).Value, Max: smt.Pow2(256), Default: s.Zero.Value})
	}
	return v
}

// take runs a request in a world, and notes its cuts.
func (s *Scene) take(r request, world *machine.World, at moment) *machine.Run {
	taken := s.recall(r, world, nil)
	if world != at.world {
		at.during = nil
	}
	return s.noted(taken, Look{taken, r.decl.View, at.during})
}

func (s *Scene) noted(taken *machine.Run, as Look) *machine.Run {
	if !slices.Contains(s.Looks, as) {
		s.Looks = append(s.Looks, as)
		s.Cuts = append(s.Cuts, taken.Cuts...)
	}
	return taken
}

func (s *Scene) recall(r request, world, blend *machine.World) *machine.Run {
	key := lookKey{label: r.tx.Label, entry: r.tx.Entry, world: world, blend: blend, caller: r.tx.Caller, time: r.tx.Time, mayRelay: r.mayRelay}
	memorable := len(r.tx.Args) <= len(key.args)
	for i := 0; i < len(r.tx.Args) && memorable; i++ {
		arg := r.tx.Args[i]
		key.args[i], memorable = argumentKey{arg.Word, arg.Bytes}, arg.Count == nil && arg.Items == nil
	}
	if known := s.looks[key]; known != nil && memorable {
		return known
	}
	// The result is the very same term where nothing that the call reads has changed.
	if before := s.before(); blend == nil && before != nil && world != before && s.Mode != machine.Replaying {
		if earlier := s.recall(r, before, nil); machine.Agree(before, world, earlier) {
			return earlier
		}
	}
	tx := *r.tx
	if blend != nil {
		shape := s.templateOf(tx.Entry)
		tx.Intercept = func(read machine.Read, stored *smt.Term) *smt.Term {
			if shape.owns(read) {
				return s.Read(blend, read.Access)
			}
			return stored
		}
	}
	taken := s.perform(world, &tx, r.decl.View && !r.mayRelay)
	if r.decl.View && s.Mode == machine.Proving {
		for _, read := range taken.Reads {
			s.observed[read.Cell] = true
		}
	}
	if memorable {
		s.looks[key] = taken
	}
	return taken
}

// perform runs a transaction. In a proof its outcome is left open on the paths that were cut, so
// that a condition which then folds to false is false on those too.
func (j *Judge) perform(world *machine.World, tx *machine.Tx, getter bool) *machine.Run {
	taken := j.Execute(world, tx)
	if getter && len(tx.Entry.Returns) > 0 && tx.Entry.Returns[0].Type.IsWord() && tx.Entry.Returns[0].Type.Kind != abi.Bool {
		if relays := j.And(taken.OK, j.relaying(taken.Returns[0].Word)); relays != j.False {
			taken.Cuts = append(taken.Cuts, machine.Cut{Kind: machine.Unmodelled, Guard: relays, Reason: relayReason, Span: tx.Entry.Span})
		}
	}
	if followed := j.Completes(taken); followed != j.True && j.Mode == machine.Proving {
		name := fmt.Sprintf("unfollowed%d", j.Size())
		taken.OK = j.Ite(followed, taken.OK, j.Eq(j.Unknown(name, smt.Unsigned(1)), j.Zero))
		taken.Returns = slices.Clone(taken.Returns)
		for i, result := range tx.Entry.Returns {
			taken.Returns[i] = j.ChooseValue(followed, taken.Returns[i], j.Fresh(fmt.Sprint(name, ".", i), result.Type))
		}
	}
	return taken
}

// relaying is true where a result is nothing but an outside answer.
func (j *Judge) relaying(result *smt.Term) *smt.Term {
	if result.Op != smt.OpIte || result.IsChoice() {
		return j.Bool(result.Op == smt.OpUnknown && machine.IsAnswer(result.Name))
	}
	if j.relays[result] == nil {
		j.relays[result] = j.Ite(result.Args[0], j.relaying(result.Args[1]), j.relaying(result.Args[2]))
	}
	return j.relays[result]
}

// returned gives one result of a run as a value of the type that the standard declares.
func (s *Scene) returned(run *machine.Run, index int, want semantic.Type) value {
	if results := run.Tx.Entry.Returns; index < len(results) {
		t := results[index].Type
		v := s.needing(run.OK, s.fromABI(t, run.Returns[index]))
		switch isNumber := want == semantic.Number || want == semantic.Address; {
		case want == semantic.Bool && t.IsWord() && t.Kind != abi.Bool:
			v.Word = s.Ne(v.Word, s.Zero)
			return v
		case want == semantic.Bool && t.Kind == abi.Bool, isNumber && t.IsWord() && t.Kind != abi.Bool,
			want == semantic.Text && (t.Kind == abi.String || t.Kind == abi.Bytes), want == semantic.List && t.Kind == abi.Slice:
			return v
		}
	}
	s.doubt(fmt.Sprintf("`%s` does not return what the standard says", run.Tx.Entry.Name), run.Tx.Entry)
	return s.unknowable(want)
}

func (s *Scene) result(call *semantic.Call, at moment) value {
	if at.world == nil {
		return s.zero(call.Type)
	}
	r, offered := s.prepare(call, at)
	switch {
	case !offered:
		return s.unknowable(call.Type)
	case r.possible == s.False:
		return s.needing(s.False, s.zero(call.Type))
	}
	return s.needing(r.possible, s.returned(s.take(r, at.world, at), call.Result, call.Type))
}

// again repeats the judged call under its own label, so that outside contracts answer as they did.
func (s *Scene) again(e *semantic.Again, at moment) value {
	tx, possible := *s.Run.Tx, s.True
	tx.Args = slices.Clone(tx.Args)
	for _, with := range e.With {
		i, v := slices.Index(s.target.Args, with.Variable), s.eval(with.Value, at)
		var fits *smt.Term
		tx.Args[i], fits = s.toABI(tx.Entry.Params[i].Type, v.Value)
		possible = s.And(possible, v.defined, fits)
	}
	if possible == s.False {
		return s.needing(possible, s.word(s.False))
	}
	return s.needing(possible, s.word(s.accepts(s.take(request{tx: &tx, decl: s.target.Decl, possible: possible}, at.world, at), s.target.Decl)))
}

func (s *Scene) accepts(taken *machine.Run, decl *semantic.Decl) *smt.Term {
	if decl.View {
		return taken.OK
	}
	return s.Succeeds(taken)
}
