package scan

import (
	"fmt"

	"symexplainer/pkg/report"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/symexec"
	"symexplainer/pkg/symexec/judge"
)

func describeMismatch(m *symexec.Mismatch) (declared *report.Declared, why string) {
	want := m.Want
	declared = &report.Declared{Want: functionText(want.Name, want.Params, want.Returns)}
	if want.Kind == semantic.Event {
		declared.Want = "event " + want.Name + abi.Declaration(want.Params)
	}
	switch {
	case m.Event != nil:
		declared.Have = "event " + m.Event.Name + abi.Declaration(m.Event.Params)
		why = "The event has other parameter types than the standard's, so it has another topic and listeners do not see it."
		if judge.SameTypes(m.Event.Params, want.Params) {
			why = "The event does not have the standard's topics, so listeners that filter or decode by the standard miss or misread it."
		}
	case m.Entry == nil && want.Kind == semantic.Event:
		why = fmt.Sprintf("The contract declares no event `%s`, which wallets and indexers listen for.", want.Name)
	case m.Entry == nil:
		why = fmt.Sprintf("The contract has no public or external `%s`, so wallets and contracts that call it fail, or end up in the fallback.", want.Signature())
	default:
		declared.Have = functionText(m.Entry.Name, m.Entry.Params, m.Entry.Returns)
		switch {
		case m.Writes:
			why = fmt.Sprintf("`%s` can change state, so it reverts when it is called as a getter.", want.Name)
		case !judge.SameTypes(m.Entry.Params, want.Params):
			why = fmt.Sprintf("The contract has `%s` and not `%s`, so a call by the standard has another selector and does not reach it.", m.Entry.Signature(), want.Signature())
		case len(m.Entry.Returns) == 0:
			why = fmt.Sprintf("`%s` returns nothing, so a caller that decodes the standard's `%s` reverts.", want.Name, resultsText(want.Returns))
		default:
			why = fmt.Sprintf("`%s` returns `%s`, where callers decode `%s`.", want.Name, resultsText(m.Entry.Returns), resultsText(want.Returns))
		}
	}
	return declared, why
}

func resultsText(results []abi.Param) string {
	if len(results) == 1 {
		return results[0].Type.String()
	}
	return abi.Signature("", results)
}

func functionText(name string, params, returns []abi.Param) string {
	text := "function " + name + abi.Declaration(params)
	if len(returns) > 0 {
		text += " returns " + abi.Declaration(returns)
	}
	return text
}
