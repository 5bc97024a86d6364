package scan

import (
	"cmp"
	"fmt"
	"strings"

	"symexplainer/pkg/report"
	"symexplainer/pkg/symexec"
)

func (w *writer) addTraits(result *symexec.Result) {
	var open []string
	for _, check := range result.Traits {
		replayed := w.replays[check.Witness]
		if replayed == nil {
			open = append(open, "`"+check.Rule.ID+"`")
		} else {
			w.Traits = append(w.Traits, report.Trait{ID: check.Rule.ID, Detail: sentence(cmp.Or(replayed.Why, check.Rule.Title)), Needs: replayed.Needs,
				Functions: []string{check.Function}, Location: report.Locate(replayed.Blame), Proof: replayed.Proof})
		}
	}
	if len(open) > 0 {
		w.Notes = append(w.Notes, "These traits were neither shown nor ruled out: "+strings.Join(open, ", ")+".")
	}
}

// addUpgradeable and addReentrant are for the two traits that belong to no standard.
func (w *writer) addUpgradeable(result *symexec.Result) {
	trait := report.Trait{ID: "upgradeable", Needs: report.Privileged}
	switch at := result.Delegation; {
	case at != nil:
		trait.Detail = fmt.Sprintf("`%s` can run code that is not in the source on the token's storage.", at.Entry.Name)
		if trait.Functions, trait.Location = []string{at.Entry.Name}, report.Locate(at.Span); !at.Privileged {
			trait.Needs = report.Anyone
		}
	case result.Initializer != nil:
		trait.Detail = fmt.Sprintf("The contract is written to run behind a proxy, set up by `%s`. Whoever controls the proxy may replace the code.", result.Initializer.Name)
		trait.Functions, trait.Location = []string{result.Initializer.Name}, report.Locate(result.Initializer.Span)
	default:
		return
	}
	w.Traits = append(w.Traits, trait)
}

func (w *writer) addReentrant(witness *symexec.Witness) {
	if witness == nil {
		return
	}
	replayed, outer := w.replays[witness], witness.Txs[len(witness.Txs)-1]
	detail := fmt.Sprintf("A contract that `%s` calls can call `%s` before that ends, which breaks %s. %s",
		outer.Entry.Name, outer.Callback.Entry.Name, witness.Rule.ID, sentence(replayed.Why))
	w.Traits = append(w.Traits, report.Trait{ID: "reentrant", Detail: detail, Needs: replayed.Needs,
		Functions: []string{outer.Entry.Name}, Location: report.Locate(replayed.Blame)})
}
