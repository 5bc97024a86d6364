package opinion

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"symexplainer/internal/llm"
	"symexplainer/kb"
	"symexplainer/pkg/report"
)

const knowledgeEntries = 4

// brief is all that a model is told about a finding or a suspicion.
type brief struct {
	text string
	// facts is the part of text that comes from the rule and the proof.
	facts string
	code  *selection
	// lines are those that the proof names.
	lines []int
	// calls are the proof's calls and events, with their arguments as they were shown.
	calls map[string][][]string

	proof  *report.Proof
	claim  strings.Builder
	places []report.Location
}

func (a *adviser) newBrief(proof *report.Proof) *brief {
	return &brief{code: newSelection(a.sources), calls: map[string][][]string{}, proof: proof}
}

func (a *adviser) findingBrief(contract *report.Contract, finding *report.Finding) *brief {
	b := a.newBrief(finding.Proof)
	b.sayf("Proved in %s.%s%s: %s", contract.Name, strings.Join(finding.Functions, ", "), b.at(&finding.Location), finding.Why)
	if declared := finding.Declared; declared != nil {
		b.sayf("The standard has: %s\nThe contract has: %s", declared.Want, cmp.Or(declared.Have, "none"))
	}
	if finding.Proof != nil {
		b.places = append(b.places, finding.Proof.Path...)
		b.tellProof()
	}
	b.code.add(append(b.places, contract.Location), false)
	a.finish(b, finding.Rule, finding.Title, finding.Clause)
	return b
}

// suspicionBrief shows the whole token, because what rules out a state is seldom on the path: it
// is in the constructor or in a setter.
func (a *adviser) suspicionBrief(contract *report.Contract, suspicion *report.Suspicion) *brief {
	b := a.newBrief(nil)
	b.sayf("Suspected in %s.%s%s: %s", contract.Name, suspicion.Function, b.at(&suspicion.Location), suspicion.Why)
	b.sayf("No calls from deployment were found that lead to this state, and it was not ruled out either.")
	b.code.add(slices.Concat(b.places, suspicion.Path, lineage(a.sources, contract.Name)), true)
	a.finish(b, suspicion.Rule, suspicion.Title, suspicion.Clause)
	return b
}

func (a *adviser) finish(b *brief, id, title string, clause report.Clause) {
	about := fmt.Sprintf("Rule %s of %s (%s): %s\nFault: %s\n", id, clause.Standard, clause.Level, clause.Text, title)
	if rule := a.rules[id]; rule != nil {
		for _, misuse := range rule.Misuses {
			about += "Common cause: " + misuse.Text + "\n"
		}
		for _, trap := range rule.Traps {
			about += "Trap: " + trap.Text + "\n"
		}
		about += "Usual remedy: " + rule.Remedy + "\n"
	}
	b.facts = about + b.claim.String()
	b.text = strings.Join([]string{
		about, "Background:\n" + kb.Relevant(about, knowledgeEntries), llm.Fence("claim", b.claim.String()), llm.Fence("code", b.code.String()),
	}, "\n")
}

func (b *brief) sayf(format string, args ...any) { fmt.Fprintf(&b.claim, format+"\n", args...) }

// at words a place, and has its code shown.
func (b *brief) at(place *report.Location) string {
	if place == nil {
		return ""
	}
	unit := b.code.sources.At(*place)
	if unit == nil {
		return ""
	}
	b.places, b.lines = append(b.places, *place), append(b.lines, place.Line)
	return fmt.Sprintf(" (%s, line %d)", unit.Name, place.Line)
}

func (b *brief) tellProof() {
	b.sayf("These calls ran, starting with the deployment:")
	for _, step := range b.proof.Steps {
		b.tellStep("", step)
	}
	for _, observation := range b.proof.Observations {
		b.tellStep(string(observation.When)+" the last call, as a trial that leaves no trace: ", observation.Step)
	}
	for _, note := range b.proof.Notes {
		b.sayf("Note%s: %s", b.at(note.Location), note.Text)
	}
}

func (b *brief) tellStep(prefix string, step report.Step) {
	outcome, ending := step.Outcome, "does not revert"
	if outcome.Reverted {
		ending = fmt.Sprintf("reverts %.200q%s", outcome.Reason, b.at(outcome.Location))
	} else if len(outcome.Returns) > 0 {
		ending = "returns " + strings.Join(b.values(outcome.Returns), ", ")
	}
	ether := ""
	if step.Value != "" && step.Value != "0" {
		ether = " with " + step.Value + " wei"
	}
	b.sayf("- %s%s calls %s%s%s, which %s", prefix, b.name(step.Caller), b.call(step.Function, step.Args), ether, b.at(&step.Location), ending)
	for _, event := range outcome.Events {
		b.sayf("  emits %s%s", b.call(cmp.Or(event.Name, "an unknown event"), event.Args), b.at(&event.Location))
	}
	for _, call := range outcome.Calls {
		b.sayf("  calls %s on %s%s; reverted: %t; answer: %.200s", cmp.Or(call.Name, "a function"), b.name(call.Target), b.at(&call.Location), call.Reverted, call.ReturnData)
	}
}

func (b *brief) call(name string, args []report.Value) string {
	values := b.values(args)
	b.calls[name] = append(b.calls[name], values)
	return name + "(" + strings.Join(values, ", ") + ")"
}

func (b *brief) name(text string) string { return cmp.Or(b.proof.Names[text], text) }

func (b *brief) values(values []report.Value) (texts []string) {
	for _, value := range values {
		if value.Text == "" {
			texts = append(texts, "["+strings.Join(b.values(value.Items), ", ")+"]")
		} else {
			texts = append(texts, fmt.Sprintf("%.200s", b.name(value.Text)))
		}
	}
	return texts
}
