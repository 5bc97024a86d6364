package foundry

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"symexplainer/pkg/report"
)

const (
	ecrecover = "0x0000000000000000000000000000000000000001"
	// A token must not get at Foundry's cheat codes, which reach the network and the environment.
	cheatCodes = "0x7109709ecfa91a80626ff3989d68f67f5b1dd12d"
)

// writer writes a proof as calls of replay.sol.
type writer struct {
	literals
	proof    *report.Proof
	artifact string

	text   strings.Builder
	indent string
	// clock is the last inBlock line, which need not be repeated.
	clock string
}

func newWriter(proof *report.Proof, artifact string) *writer {
	w := &writer{proof: proof, artifact: artifact, literals: literals{names: map[string]string{proof.Token: "TOKEN"}}}
	taken := map[string]bool{"TOKEN": true}
	for _, address := range slices.Sorted(maps.Keys(proof.Names)) {
		// Capitals keep a name apart from every keyword and all else in the test.
		name := strings.ToUpper(identifier(proof.Names[address]))
		if w.names[address] == "" && name != "" && name[0] >= 'A' && !taken[name] {
			w.names[address], taken[name] = name, true
		}
	}
	return w
}

func (w *writer) line(format string, args ...any) {
	for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
		w.text.WriteString(strings.TrimRight(w.indent+line, " ") + "\n")
	}
}

func (w *writer) comment(format string, args ...any) {
	for _, line := range commentLines(fmt.Sprintf(format, args...)) {
		w.line("// %s", line)
	}
}

func (w *writer) block(head string, body func()) {
	w.line("%s {", head)
	outer := w.indent
	w.indent += "    "
	body()
	w.indent = outer
	w.line("}")
}

func (w *writer) constants() {
	byName := func(a, b string) int { return cmp.Compare(w.names[a], w.names[b]) }
	for _, address := range slices.SortedFunc(maps.Keys(w.names), byName) {
		w.line("address constant %s = %s;", w.names[address], w.addressLiteral(address))
	}
}

func (w *writer) steps() {
	for _, account := range w.proof.Contracts {
		if account != ecrecover {
			w.line("replay.standIn(%s);", w.outside(account))
		}
	}
	if len(w.proof.Contracts) > 0 {
		w.line("")
	}
	last := len(w.proof.Steps) - 1
	for i := range w.proof.Steps[:last] {
		w.step(i, false)
		w.line("")
	}
	// Before its deployment there is no token to look at.
	if last > 0 && w.observations(report.Before, "// Before the judged call.") {
		w.line("")
	}
	w.step(last, true)
	w.observations(report.After, "\n// After it.")
}

func (w *writer) step(index int, judged bool) {
	step := &w.proof.Steps[index]
	action := "calls " + step.Function
	if index == 0 {
		action = "deploys the token"
	}
	if judged {
		action += ", which is the judged call"
	}
	w.comment("%d. %s %s.", index+1, w.address(step.Caller), action)
	w.context(step)
	for i, call := range step.Outcome.Calls {
		w.expectCall(call)
		if judged {
			w.looksDuring(i)
		}
	}
	if judged && !step.Outcome.Reverted {
		for _, event := range step.Outcome.Events {
			w.line("replay.expectEvent(%s, %s, %s);", w.address(event.Emitter), w.topics(event), w.data(event.Data, nil))
		}
	}
	switch {
	case index == 0:
		w.line("replay.deploy(%s, %s, %s, %t);", stringLiteral(w.artifact), w.address(step.Caller), w.data(step.Calldata, step.Args), judged)
		if w.proof.BehindProxy {
			w.line("replay.forgetStorage(); // The contract is written to run behind a proxy.")
		}
	case judged:
		w.call("judge", step, w.result(step.Outcome))
	case step.Outcome.Reverted:
		w.call("prepare", step, "reverts()")
	default:
		w.call("prepare", step, "succeeds()")
	}
}

func (w *writer) call(method string, step *report.Step, result string) {
	w.line("replay.%s(%s, %s, %s);", method, w.address(step.Caller), w.calldata(step.Calldata, step.Signature, step.Args), result)
}

// context sets what a call has besides its caller and its data.
func (w *writer) context(step *report.Step) {
	if step.Timestamp != "" {
		clock := fmt.Sprintf("replay.inBlock({number: %s, timestamp: %s, miner: %s});", w.number(step.Block), w.number(step.Timestamp), w.address(step.Coinbase))
		if clock != w.clock {
			w.line("%s", clock)
		}
		w.clock = clock
	}
	if step.Origin != "" && step.Origin != step.Caller {
		w.line("replay.withOrigin(%s);", w.address(step.Origin))
	}
	if value := w.number(step.Value); value != "0" {
		w.line("replay.withValue(%s);", value)
	}
}

func (w *writer) observations(when report.Moment, heading string) (found bool) {
	for _, observation := range w.proof.Observations {
		if observation.When != when {
			continue
		}
		if !found {
			w.line("%s", heading)
		}
		found = true
		w.context(&observation.Step)
		for _, call := range observation.Step.Outcome.Calls {
			w.expectCall(call)
		}
		w.call("observe", &observation.Step, w.result(observation.Step.Outcome))
	}
	return found
}

func (w *writer) looksDuring(call int) {
	for _, observation := range w.proof.Observations {
		if observation.When != report.During || observation.Call != call {
			continue
		}
		for _, inner := range observation.Step.Outcome.Calls {
			w.line("replay.allowCall(%s, %s, %s);", w.outside(inner.Target), w.calldata(inner.Calldata, inner.Name, nil), w.answer(inner))
		}
		w.call("meanwhile", &observation.Step, w.result(observation.Step.Outcome))
	}
}

func (w *writer) expectCall(call report.OutsideCall) {
	if call.Target == ecrecover {
		w.comment("ecrecover is mocked: the proof takes it that the signer signed this, and holds no real signature.")
		w.line("replay.mockEcrecover(%s, %s);", w.data(call.Calldata, nil), w.data(call.ReturnData, nil))
		return
	}
	target, data := w.outside(call.Target), w.calldata(call.Calldata, call.Name, nil)
	if call.Name != "" && !strings.Contains(data, "WithSignature") {
		w.comment("The token calls %s.", call.Name)
	}
	if call.ReadOnly && data != `""` { // A payment with the stipend changes no state either, but is no read.
		w.line("replay.expectRead(%s, %s, %s);", target, data, w.answer(call))
	} else {
		w.line("replay.expectCall(%s, %s, %s, %s);", target, w.number(call.Value), data, w.answer(call))
	}
}

func (w *writer) outside(address string) string {
	if strings.EqualFold(address, cheatCodes) {
		w.fail("it calls the address of Foundry's cheat codes")
	}
	return w.address(address)
}

func (w *writer) answer(call report.OutsideCall) string {
	return w.result(report.Outcome{Reverted: call.Reverted, ReturnData: call.ReturnData})
}

func (w *writer) result(outcome report.Outcome) string {
	data := w.data(outcome.ReturnData, outcome.Returns)
	switch {
	case !outcome.Reverted:
		return "gives(" + data + ")"
	case data == `""`:
		return "reverts()"
	}
	if reason := outcome.Reason; strings.EqualFold(outcome.ReturnData, errorData(reason)) {
		return `revertsWith(abi.encodeWithSignature("Error(string)", ` + stringLiteral(reason) + "))"
	}
	return "revertsWith(" + w.calldata(outcome.ReturnData, "Panic(uint256)", nil) + ")"
}

// errorData is what require gives for a message.
func errorData(message string) string {
	padding := make([]byte, (wordSize-len(message)%wordSize)%wordSize)
	return fmt.Sprintf("0x08c379a0%064x%064x%x%x", wordSize, len(message), strings.ToValidUTF8(message, "?"), padding)
}
