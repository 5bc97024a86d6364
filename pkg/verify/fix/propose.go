package fix

import (
	"slices"

	"symexplainer/pkg/report"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity"
	"symexplainer/pkg/solidity/sema"
)

// A kind makes one sort of change at a site, and returns its summary. It makes no change where the
// code is not in a shape that it knows.
type kind func(*site) (summary string)

// kindNamed returns the kind that a rule's fix line names, or nil.
func kindNamed(name string) kind {
	switch name {
	case "declaration":
		return correctDeclaration
	case "return_true":
		return returnTrue
	case "revert_instead":
		return revertInstead
	case "allow_zero":
		return allowZero
	case "drop_check":
		return dropCheck
	case "emit_transfer":
		return emitTransfer
	case "emit_transfer_single":
		return emitTransferSingle
	case "emit_token_transfer":
		return emitTokenTransfer
	case "emit_approval":
		return func(s *site) string { return emitGrant(s, "Approval") }
	case "emit_approval_for_all":
		return func(s *site) string { return emitGrant(s, "ApprovalForAll") }
	case "emit_token_approval":
		return emitTokenApproval
	case "emit_uri":
		return emitURI
	}
	return requirementNamed(name)
}

// Propose gives an unchecked fix to each finding whose rule names a kind of fix that fits its code.
// The report must have just been made from program.
func Propose(result *report.Report, program *solidity.Program, packs []*semantic.Pack) {
	program.WithDeclarations(func(contracts []*sema.Contract) {
		for _, judged := range result.Contracts {
			token := slices.IndexFunc(contracts, func(contract *sema.Contract) bool { return covers(contract, judged.Location.Span) })
			for i := range judged.Findings {
				finding := &judged.Findings[i]
				if rule := ruleOf(finding, packs); rule != nil && token >= 0 {
					// A fix is an extra: code that it cannot make sense of costs the report nothing.
					_ = sema.Try(contracts[token], func() {
						finding.Fix = propose(&site{contracts: contracts, token: contracts[token], finding: finding, rule: rule})
					})
				}
			}
		}
	})
}

func ruleOf(finding *report.Finding, packs []*semantic.Pack) *semantic.Rule {
	for _, pack := range packs {
		if i := slices.IndexFunc(pack.Rules, func(rule *semantic.Rule) bool { return rule.ID == finding.Rule }); i >= 0 {
			return pack.Rules[i]
		}
	}
	return nil
}

func propose(s *site) *report.Fix {
	s.here = s.placeOf(s.finding.Location.Span)
	for _, name := range s.rule.Fixes {
		if kind := kindNamed(name); kind != nil {
			s.changes, s.failed = nil, false
			summary := kind(s)
			if fix, err := New(summary, s.changes...); err == nil && !s.failed {
				return fix
			}
		}
	}
	return nil
}
