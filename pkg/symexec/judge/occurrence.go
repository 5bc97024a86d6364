package judge

import (
	"math/big"
	"slices"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/symexec/machine"
)

// occurrence is an effect that is one of a standard's events, or a call of one of its hooks.
type occurrence struct {
	guard *smt.Term
	args  []value

	call                        *machine.OutsideCall
	earlier                     []*machine.Effect
	target, reverts, ok, answer value
}

type occurrenceKey struct {
	decl   *semantic.Decl
	effect *machine.Effect
}

func (o *occurrence) member(e *semantic.Member) value {
	switch {
	case e.Param >= 0:
		return o.args[e.Param]
	case e.Name == "target":
		return o.target
	case e.Name == "reverts":
		return o.reverts
	case e.Name == "ok":
		return o.ok
	}
	return o.answer
}

// occurrenceOf returns one of some effects as an occurrence of decl, or nil.
func (j *Judge) occurrenceOf(decl *semantic.Decl, effects []*machine.Effect, i int) *occurrence {
	effect := effects[i]
	key := occurrenceKey{decl, effect}
	found, known := j.events[key]
	if known {
		return found
	}
	switch {
	case decl.Kind == semantic.Event && effect.Event != nil && effect.Event.Emitter == j.Token:
		found = j.asEvent(decl, effect.Event)
	case decl.Kind == semantic.Hook && effect.Call != nil:
		if found = j.asHook(decl, effect.Call); found != nil {
			found.earlier = effects[:i]
		}
	}
	if found != nil {
		found.guard = j.And(found.guard, effect.Guard)
	}
	j.events[key] = found
	return found
}

func (j *Judge) occurring(guard *smt.Term, decl *semantic.Decl, args []machine.Value) *occurrence {
	found := &occurrence{guard: guard}
	for i, arg := range args {
		found.args = append(found.args, j.fromABI(decl.Params[i].Type, arg))
	}
	return found
}

func (j *Judge) asEvent(decl *semantic.Decl, event *machine.Event) *occurrence {
	if event.Decl != nil {
		if event.Decl.Name != decl.Name || event.Decl.Anonymous || !SameTypes(event.Decl.Params, decl.Params) {
			return nil
		}
		return j.occurring(j.True, decl, event.Args)
	}
	hash := abi.Keccak([]byte(decl.Signature()))
	if len(event.Topics) == 0 || len(event.Topics)-1 > len(decl.Params) {
		return nil
	}
	named, topics := j.Eq(event.Topics[0], j.Const(new(big.Int).SetBytes(hash[:]))), event.Topics[1:]
	if named == j.False {
		return nil
	}
	// A log with another number of topics than the standard's has its first parameters in them.
	unindexed := slices.DeleteFunc(slices.Clone(decl.Params), func(param abi.Param) bool { return param.Indexed })
	isTopic := func(i int) bool { return decl.Params[i].Indexed }
	if count := len(topics); len(decl.Params)-len(unindexed) != count {
		unindexed, isTopic = decl.Params[count:], func(i int) bool { return i < count }
	}
	data, wellFormed := j.Decode(machine.Types(unindexed), event.Data)
	args := make([]machine.Value, len(decl.Params))
	for i, param := range decl.Params {
		switch {
		case !isTopic(i):
			args[i], data = data[0], data[1:]
		case !param.Type.IsWord():
			return nil
		default:
			args[i].Word, topics = topics[0], topics[1:]
		}
	}
	return j.occurring(j.And(named, wellFormed), decl, args)
}

func (j *Judge) asHook(decl *semantic.Decl, call *machine.OutsideCall) *occurrence {
	named := j.Eq(j.Selector(call.Input), j.Int(int64(abi.Selector(decl.Signature()))))
	if named == j.False {
		return nil
	}
	args, wellFormed := j.Decode(machine.Types(decl.Params), j.Arguments(call.Input))
	found := j.occurring(j.And(named, wellFormed), decl, args)
	answers, answered := j.Decode(machine.Types(decl.Returns), call.Output)
	found.call, found.target, found.ok = call, j.word(call.Target), j.word(j.And(call.OK, answered))
	found.reverts = j.word(j.Not(call.OK))
	if len(answers) > 0 {
		found.answer = j.fromABI(decl.Returns[0].Type, answers[0])
	}
	return found
}

// Announces reports whether a run may emit one of a standard's events.
func (j *Judge) Announces(pack *semantic.Pack, run *machine.Run) bool {
	for i := range run.Effects {
		if slices.ContainsFunc(pack.Visible, func(decl *semantic.Decl) bool { return j.occurrenceOf(decl, run.Effects, i) != nil }) {
			return true
		}
	}
	return false
}
