// Package verify is stage 3: it replays a witness on concrete values, and tells what happened.
package verify

import (
	"fmt"
	"slices"

	"symexplainer/pkg/report"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/symexec"
	"symexplainer/pkg/symexec/judge"
	"symexplainer/pkg/symexec/machine"
)

// Replayed is a witness that ran from deployment and met its case's condition.
type Replayed struct {
	Proof *report.Proof
	// Why is the case's story, with the proof's values.
	Why string
	// Blame is the line to change.
	Blame source.Span
	// Within names the function that holds it, if it ran.
	Within string
	Needs  report.Needs
}

// replay is one run of a witness.
type replay struct {
	*judge.Judge
	witness *symexec.Witness
	runs    []*machine.Run
	scene   *judge.Scene
}

// Replay runs a witness on constants, with no solver, and returns nil unless every set-up call
// succeeds and the case's condition is then true.
func Replay(witness *symexec.Witness) *Replayed {
	r, shown := perform(witness, func(int, *machine.Tx) {})
	if !shown {
		return nil
	}
	t := newTeller(r.Machine, witness.Model)
	t.world = r.runs[len(r.runs)-1].After
	proof := t.proof(r)
	proof.Notes = r.monitor(t)
	replayed := &Replayed{Proof: proof, Blame: r.scene.Blame(), Why: t.tell(r.scene), Needs: r.needs()}
	proof.Names, replayed.Within = t.names, enclosing(r.scene.Run, replayed.Blame)
	return replayed
}

func enclosing(run *machine.Run, span source.Span) (name string) {
	start := int32(-1)
	for _, fn := range run.Funcs {
		if fn.Span.File == span.File && fn.Span.Start <= span.Start && fn.Span.Start > start {
			name, start = fn.Name, fn.Span.Start
		}
	}
	return name
}

// perform lets adjust change each transaction before it runs. If the replay does not show what the
// witness claims, its runs end with the one that spoils it.
func perform(witness *symexec.Witness, adjust func(step int, tx *machine.Tx)) (r *replay, shown bool) {
	r = &replay{Judge: witness.Judge.On(witness.Judge.Replayer(witness.Model)), witness: witness}
	world := r.Empty()
	for i, unfixed := range witness.Txs {
		tx := r.Fix(unfixed)
		adjust(i, tx)
		run := r.Execute(world, tx)
		r.runs = append(r.runs, run)
		mustSucceed := i == 0 || i < len(witness.Txs)-1
		if r.Completes(run) != r.True || r.CanCall(run.After, tx.Caller) != r.True || run.OK != r.True && (mustSucceed || run.OK != r.False) {
			return r, false
		}
		if i == 0 && witness.BehindProxy {
			run.After, run.Effects = r.Without(run.After, ir.Persistent), nil
		}
		world = run.After
	}
	judged := r.runs[len(r.runs)-1]
	if witness.JudgesCallback {
		if len(judged.Callbacks) == 0 || judged.OK != r.True {
			return r, false
		}
		judged = judged.Callbacks[0]
	}
	r.scene = r.Consider(witness.Case, witness.Target, judged)
	if r.scene.Broken != r.True || r.scene.Followed() != r.True {
		return r, false
	}
	return r, true
}

// monitor returns what the rule's traps ask to watch for, where the judged call shows it.
func (r *replay) monitor(t *teller) (notes []report.Note) {
	run := r.scene.Run
	note := func(span source.Span, format string, args ...any) {
		made := report.Note{Text: fmt.Sprintf(format, args...), Location: new(report.Locate(span))}
		if !slices.ContainsFunc(notes, func(other report.Note) bool { return other.Text == made.Text }) {
			notes = append(notes, made)
		}
	}
	watches := func(monitor string) bool {
		return slices.ContainsFunc(r.witness.Rule.Traps, func(trap semantic.Trap) bool { return trap.Watch == monitor })
	}
	if watches("overflow") {
		for _, wrap := range run.Wraps {
			note(wrap.Site.Place(), "This %s wraps around.", map[ir.Op]string{ir.OpAdd: "sum", ir.OpSub: "difference", ir.OpMul: "product", ir.OpDiv: "quotient"}[wrap.Op])
		}
	}
	if watches("aliasing") {
		for i, write := range run.Writes {
			if len(write.Keys) > 0 && write.Site.Func != nil && slices.ContainsFunc(run.Writes[:i], func(earlier machine.Write) bool {
				return earlier.Cell == write.Cell && slices.Equal(earlier.Keys, write.Keys) && earlier.Site.Span != write.Site.Span
			}) {
				note(write.Site.Place(), "This writes an entry of %s that the call has already written.", write.Cell)
			}
		}
	}
	if watches("outside") {
		for _, effect := range run.Effects {
			if effect.Call != nil && !effect.Call.Inside {
				note(effect.Site.Place(), "The token calls %s here, whose code is not in the source.", t.name(effect.Call.Target.Value))
			}
		}
	}
	return notes
}
