package render

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"symexplainer/pkg/report"
)

// proofView is a proof in words, which every format lays out in its own way.
type proofView struct {
	Steps []stepView
	// Moments head the columns of Readings: those of before, during and after that were read.
	Moments  []string
	Readings []reading
	// Probes are the other calls that the rule tried, for comparison.
	Probes []stepView
	Notes  []report.Note
	// Accounts gives the address behind each name.
	Accounts [][2]string
}

type stepView struct {
	// Label is the step's number, or when a probe was made.
	Label, Caller, Call, Result string
	Failed, Judged              bool
	// Details are the step's circumstances, outside calls and events.
	Details  []string
	Location report.Location
}

type reading struct {
	Call    string
	Values  []string
	Changed bool
}

func viewProof(contract string, proof *report.Proof) *proofView {
	if proof == nil {
		return nil
	}
	n := names(proof.Names)
	view := &proofView{Notes: proof.Notes}
	for i := range proof.Steps {
		step := &proof.Steps[i]
		judged := i == len(proof.Steps)-1
		shown := n.step(step, judged)
		shown.Label, shown.Judged = fmt.Sprint(i+1), judged
		if i == 0 {
			shown.Call = fmt.Sprintf("new %s(%s)", contract, n.labelled(step.Args))
			if shown.Result == succeeds {
				shown.Result = ""
			}
			if proof.BehindProxy {
				shown.Details = append(shown.Details, "behind a proxy, which starts with empty storage")
			}
		} else if wait := delay(&proof.Steps[i-1], step); wait != "" {
			shown.Details = slices.Insert(shown.Details, 0, wait)
		}
		view.Steps = append(view.Steps, shown)
	}
	view.observe(n, proof.Observations)
	for address, name := range proof.Names {
		view.Accounts = append(view.Accounts, [2]string{name, address})
	}
	slices.SortFunc(view.Accounts, func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
	return view
}

func (v *proofView) observe(n names, observations []report.Observation) {
	var calls []string
	seen := map[string]map[report.Moment]string{}
	read := map[report.Moment]bool{}
	for i := range observations {
		observation := &observations[i]
		step := &observation.Step
		if !observation.Getter {
			probe := n.step(step, false)
			probe.Label = map[report.Moment]string{report.Before: "instead", report.During: "meanwhile", report.After: "then"}[observation.When]
			v.Probes = append(v.Probes, probe)
			continue
		}
		call := fmt.Sprintf("%s(%s)", step.Function, n.list(step.Args))
		if seen[call] == nil {
			seen[call] = map[report.Moment]string{}
			calls = append(calls, call)
		}
		answer := "reverts"
		if !step.Outcome.Reverted {
			answer = cmp.Or(n.returned(&step.Outcome), "nothing")
		}
		seen[call][observation.When], read[observation.When] = answer, true
	}
	moments := slices.DeleteFunc([]report.Moment{report.Before, report.During, report.After},
		func(when report.Moment) bool { return !read[when] })
	for _, when := range moments {
		v.Moments = append(v.Moments, string(when))
	}
	for _, call := range calls {
		row := reading{Call: call}
		var last string
		for _, when := range moments {
			answer := seen[call][when]
			row.Values = append(row.Values, answer)
			row.Changed = row.Changed || answer != "" && last != "" && answer != last
			last = cmp.Or(answer, last)
		}
		v.Readings = append(v.Readings, row)
	}
}

const succeeds = "succeeds"

// step words a call. Only the judged one shows its events: the others are mere set-up.
func (n names) step(step *report.Step, judged bool) stepView {
	outcome := &step.Outcome
	view := stepView{
		Caller:   n.address(step.Caller),
		Call:     fmt.Sprintf("%s(%s)", step.Function, n.labelled(step.Args)),
		Result:   succeeds,
		Location: step.Location,
	}
	if returned := n.returned(outcome); outcome.Reverted {
		view.Result, view.Failed = "reverts", true
		if outcome.Reason != "" {
			view.Result += ": " + outcome.Reason
		}
	} else if returned != "" {
		view.Result, view.Failed = "returns "+returned, returned == "false"
	}
	if step.Value != "" && step.Value != "0" {
		view.Details = append(view.Details, "pays "+Number(step.Value)+" wei")
	}
	if step.Origin != "" && step.Origin != step.Caller {
		view.Details = append(view.Details, "in a transaction from "+n.address(step.Origin))
	}
	for i := range outcome.Calls {
		view.Details = append(view.Details, n.outsideCall(&outcome.Calls[i]))
	}
	if judged && !outcome.Reverted {
		for i := range outcome.Events {
			view.Details = append(view.Details, n.event(&outcome.Events[i]))
		}
		if len(outcome.Events) == 0 {
			view.Details = append(view.Details, "emits no event")
		}
	}
	return view
}

func (n names) returned(outcome *report.Outcome) string {
	if len(outcome.Returns) > 0 {
		return n.list(outcome.Returns)
	}
	return n.data(outcome.ReturnData)
}

func (n names) event(event *report.Event) string {
	if event.Name == "" {
		return "emits a log with topics [" + strings.Join(event.Topics, ", ") + "]"
	}
	return fmt.Sprintf("emits %s(%s)", event.Name, n.list(event.Args))
}

func (n names) outsideCall(call *report.OutsideCall) string {
	const selectorLength = len("0x12345678")
	text := "calls " + n.address(call.Target)
	if function := cmp.Or(call.Name, call.Calldata[:min(len(call.Calldata), selectorLength)]); function != "" && function != "0x" {
		text += "." + function
	}
	if call.Value != "" && call.Value != "0" {
		text += " with " + Number(call.Value) + " wei"
	}
	if answer := n.data(call.ReturnData); call.Reverted {
		text += ", which reverts"
	} else if answer != "" {
		text += ", which answers " + answer
	}
	return text
}

// delay says how long after one step the next comes, or "" if by the next block.
func delay(previous, next *report.Step) string {
	const secondsPerBlock = 12
	seconds, blocks := elapsed(previous.Timestamp, next.Timestamp), elapsed(previous.Block, next.Block)
	var parts []string
	if seconds.Cmp(big.NewInt(secondsPerBlock)) > 0 {
		parts = append(parts, duration(seconds))
	}
	if blocks.Cmp(big.NewInt(1)) > 0 {
		parts = append(parts, Number(blocks.String())+" blocks")
	}
	if parts == nil {
		return ""
	}
	return strings.Join(parts, " and ") + " later"
}

// elapsed is 0 where a reading of the clock is missing.
func elapsed(earlier, later string) *big.Int {
	from, okFrom := new(big.Int).SetString(earlier, 10)
	to, okTo := new(big.Int).SetString(later, 10)
	if !okFrom || !okTo {
		return new(big.Int)
	}
	return to.Sub(to, from)
}

func duration(seconds *big.Int) string {
	const secondsPerDay = 24 * 60 * 60
	days, rest := new(big.Int).DivMod(seconds, big.NewInt(secondsPerDay), new(big.Int))
	var parts []string
	for i, amount := range []string{days.String(), rest.String()} {
		if amount != "0" {
			parts = append(parts, Number(amount)+" "+plural(amount != "1", []string{"day", "second"}[i]))
		}
	}
	return strings.Join(parts, ", ")
}
