package evmdiff_test

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common/hexutil"

	"symexplainer/pkg/report"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/symexec/machine"
)

// symbolically runs a transaction with its caller and its one-word arguments unknown, and only then
// gives them their values. That tests the simplifier and the merging of paths, which constants skip.
// It returns nil where the run does not say what those values lead to.
func (c *caller) symbolically(world *machine.World, fixed *machine.Tx) *report.Outcome {
	searcher, model, tx := c.Searcher(nil, false), c.Model, *fixed
	open := searcher.NewTx(fixed.Label, fixed.Entry)
	tx.Caller, tx.Args, model = open.Caller, slices.Clone(fixed.Args), model.With(open.Caller, fixed.Caller.Value)
	for i, param := range fixed.Entry.Params {
		if param.Type.IsWord() {
			tx.Args[i] = open.Args[i]
			model = model.With(model.Support(open.Args[i].Word)[0], digits(param.Type, fixed.Args[i].Word.Value))
		}
	}
	run := searcher.Execute(world, &tx)
	assumesCode := len(c.Routers) > 0
	if c.Routers = nil; assumesCode || !model.Holds(c.Completes(run)) {
		return nil
	}
	values := valuation{Machine: searcher, model: model}
	if outcome := values.outcome(run); !values.guessed {
		return &outcome
	}
	return nil
}

// valuation gives terms their values in a model.
type valuation struct {
	*machine.Machine
	model *smt.Model
	// guessed is set once a value rests on a function that the machine leaves uninterpreted.
	guessed bool
}

func (v *valuation) of(term *smt.Term) *big.Int {
	v.guessed = v.guessed || slices.ContainsFunc(v.model.Support(term), func(part *smt.Term) bool {
		return part.Op == smt.OpUnknown && len(part.Args) > 0 && part.Name != machine.CodeName
	})
	return v.model.Value(term)
}

func (v *valuation) hex(data *machine.Bytes) string {
	for at := int64(0); at < v.of(v.Length(data)).Int64(); at += 32 {
		v.of(v.WordAt(data, v.Int(at)))
	}
	return hexutil.Encode(v.Spell(data, v.model))
}

func (v *valuation) outcome(run *machine.Run) report.Outcome {
	if v.of(run.OK).Sign() == 0 {
		return report.Outcome{Reverted: true}
	}
	outcome := report.Outcome{ReturnData: v.hex(run.Output)}
	for _, effect := range run.Effects {
		if effect.Event != nil && v.of(effect.Guard).Sign() != 0 {
			topics, data := v.Log(effect.Event)
			event := report.Event{Emitter: fmt.Sprintf("0x%040x", effect.Event.Emitter.Address.Value), Data: v.hex(data)}
			for _, topic := range topics {
				event.Topics = append(event.Topics, fmt.Sprintf("0x%064x", v.of(topic)))
			}
			outcome.Events = append(outcome.Events, event)
		}
	}
	return outcome
}

// digits returns the bits of a word that its type uses.
func digits(kind *abi.Type, word *big.Int) *big.Int {
	if kind.Kind == abi.FixedBytes {
		return new(big.Int).Rsh(word, uint(256-kind.Bits))
	}
	return new(big.Int).And(word, smt.Mask(kind.Bits))
}
