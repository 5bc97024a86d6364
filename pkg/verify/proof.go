package verify

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"

	"symexplainer/pkg/report"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/symexec/machine"
)

func (t *teller) proof(r *replay) *report.Proof {
	t.names[addressText(r.runs[0].Tx.Caller.Value)] = "deployer"
	proof := &report.Proof{Token: addressText(machine.TokenAddress), BehindProxy: r.witness.BehindProxy}
	for _, run := range r.runs {
		proof.Steps = append(proof.Steps, t.step(run))
	}
	judged := r.scene.Run
	calls := judged.Asked
	for _, look := range r.scene.Looks {
		observation := report.Observation{When: report.After, Getter: look.Getter, Step: t.step(look.Run)}
		if at := slices.IndexFunc(calls, func(effect *machine.Effect) bool { return effect.Call == look.During }); at >= 0 {
			observation.When, observation.Call = report.During, at
		} else if look.During != nil {
			continue
		} else if look.Run.Before == judged.Before {
			observation.When = report.Before
		}
		proof.Observations = append(proof.Observations, observation)
	}
	for _, contract := range t.Contracts {
		proof.Contracts = append(proof.Contracts, t.address(contract.Value))
	}
	proof.Path = Path(judged)
	return proof
}

// Path lists the functions that a run went through.
func Path(run *machine.Run) (path []report.Location) {
	for _, fn := range run.Funcs {
		if at := report.Locate(fn.Span); fn.Span.File != nil && !slices.Contains(path, at) {
			path = append(path, at)
		}
	}
	return path
}

// Step describes a run on constants.
func Step(m *machine.Machine, run *machine.Run) report.Step { return newTeller(m, m.Model).step(run) }

func (t *teller) step(run *machine.Run) report.Step {
	tx := run.Tx
	step := report.Step{Function: tx.Entry.Name, Signature: tx.Entry.Signature(), Caller: t.address(tx.Caller.Value),
		Origin: t.address(tx.Origin.Value), Args: t.values(tx.Entry.Params, tx.Args), Calldata: t.hex(t.Calldata(tx)),
		Value: tx.Value.Value.String(), Timestamp: tx.Time.Value.String(), Block: tx.Block.Value.String(),
		Coinbase: addressText(tx.Coinbase.Value), Location: report.Locate(tx.Entry.Span)}
	outcome := &step.Outcome
	for _, effect := range run.Asked {
		call := effect.Call
		outcome.Calls = append(outcome.Calls, report.OutsideCall{Target: t.address(call.Target.Value), Name: call.Name,
			Calldata: t.hex(call.Input), Value: t.model.Value(call.Value).String(), ReadOnly: call.ReadOnly,
			Reverted: !t.model.Holds(call.OK), ReturnData: t.hex(call.Output), Location: report.Locate(effect.Site.Place())})
	}
	if outcome.Reverted = run.OK == t.False; outcome.Reverted {
		if len(run.Reverts) > 0 {
			last := run.Reverts[len(run.Reverts)-1]
			outcome.Reason, outcome.Location = last.Reason, new(report.Locate(last.Site.Place()))
		}
		return step
	}
	outcome.ReturnData = t.hex(run.Output)
	if tx.Entry != t.Token.Contract.Fallback {
		outcome.Returns = t.values(tx.Entry.Returns, run.Returns)
	}
	for _, effect := range run.Effects {
		if effect.Event != nil {
			outcome.Events = append(outcome.Events, t.event(effect))
		}
	}
	return step
}

func (t *teller) event(effect *machine.Effect) report.Event {
	topics, data := t.Log(effect.Event)
	event := report.Event{Emitter: addressText(effect.Event.Emitter.Address.Value), Topics: []string{}, Data: t.hex(data),
		Location: report.Locate(effect.Site.Place())}
	for _, topic := range topics {
		event.Topics = append(event.Topics, fmt.Sprintf("0x%064x", t.model.Value(topic)))
	}
	if decl := effect.Event.Decl; decl != nil {
		event.Name, event.Args = decl.Name, t.values(decl.Params, effect.Event.Args)
	}
	return event
}

func (t *teller) hex(data *machine.Bytes) string { return "0x" + hex.EncodeToString(t.bytes(data)) }

func (t *teller) values(params []abi.Param, values []machine.Value) []report.Value {
	told := make([]report.Value, len(values))
	for i, v := range values {
		told[i] = t.value(params[i].Type, v)
		told[i].Name = params[i].Name
	}
	return told
}

func (t *teller) value(kind *abi.Type, v machine.Value) report.Value {
	told := report.Value{Type: kind.String()}
	switch kind.Kind {
	case abi.Uint:
		told.Text = t.model.Value(v.Word).String()
	case abi.Int:
		told.Text = t.model.Value(t.Signed(v.Word)).String()
	case abi.Address:
		told.Text = t.address(t.model.Value(v.Word))
	case abi.Bool:
		told.Text = strconv.FormatBool(t.model.Value(v.Word).Sign() != 0)
	case abi.FixedBytes:
		told.Text = fmt.Sprintf("0x%0*x", kind.Bits/4, t.model.Value(t.Quot(v.Word, smt.Pow2(256-kind.Bits))))
	case abi.Bytes, abi.String:
		told.Text = t.hex(v.Bytes)
	case abi.Tuple:
		told.Items = t.values(kind.Fields, v.Items)
	default:
		for _, item := range v.Items {
			told.Items = append(told.Items, t.value(kind.Elem, item))
		}
	}
	return told
}
