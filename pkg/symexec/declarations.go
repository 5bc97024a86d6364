package symexec

import (
	"slices"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/symexec/judge"
	"symexplainer/pkg/symexec/machine"
)

// Mismatch is a declaration of the standard's that the contract lacks or has otherwise.
type Mismatch struct {
	Want *semantic.Decl
	// Entry or Event is what the contract has by that name, if anything.
	Entry *ir.Entry
	Event *ir.Event
	// Writes is set for a getter that is declared rightly but changes state.
	Writes bool
}

// declaration is what an interface rule's check asks for.
type declaration struct {
	check *Check
	want  *semantic.Decl
}

func indexedAlike(event *ir.Event, decl *semantic.Decl) bool {
	return !event.Anonymous && slices.EqualFunc(event.Params, decl.Params, func(a, b abi.Param) bool { return a.Indexed == b.Indexed })
}

func (a *analysis) checkDeclaration(rule *semantic.Rule, decl *semantic.Decl) *Check {
	check := &Check{Rule: rule, Function: decl.Name, Span: a.contract.Span}
	mismatch := &Mismatch{Want: decl}
	if decl.Kind == semantic.Event {
		if mismatch.Event = eventFor(a.contract, decl); mismatch.Event != nil && indexedAlike(mismatch.Event, decl) {
			return check
		}
		if i := slices.IndexFunc(a.contract.Events, func(e *ir.Event) bool { return e.Name == decl.Name }); mismatch.Event == nil && i >= 0 {
			mismatch.Event = a.contract.Events[i]
		}
	} else if mismatch.Entry = judge.EntryFor(a.contract, decl); mismatch.Entry == nil {
		if !rule.IfPresent {
			mismatch.Entry = a.namesake(rule, decl)
		}
	} else if judge.SameTypes(mismatch.Entry.Returns, decl.Returns) {
		if mismatch.Writes = decl.View && a.writesState(mismatch.Entry); !mismatch.Writes {
			return check
		}
	}
	switch {
	case mismatch.Entry != nil:
		check.Span = mismatch.Entry.Span
	case mismatch.Event != nil:
		check.Span = mismatch.Event.Span
	case rule.IfPresent:
		return check
	default:
		if cut := a.forwarding(); cut != nil {
			check.Verdict, check.Reason, check.Span = Undecided, "it is not declared, but other code may serve it: "+cut.Reason, cut.Span
			return check
		}
	}
	check.Verdict, check.Mismatch = Violated, mismatch
	return check
}

// namesake returns a function that has a declaration's name and is none of the standard's overloads.
func (a *analysis) namesake(rule *semantic.Rule, decl *semantic.Decl) *ir.Entry {
	for _, entry := range a.contract.Entries {
		if entry.Name == decl.Name && !slices.ContainsFunc(rule.Declares, func(other *semantic.Decl) bool { return judge.EntryFor(a.contract, other) == entry }) {
			return entry
		}
	}
	return nil
}

func (a *analysis) writesState(getter *ir.Entry) bool {
	run := a.runs[getter]
	return run != nil && a.interrupted == "" && a.reachable(a.And(run.OK, a.Changes(run)))
}

// forwarding returns where the fallback function hands calls to other code, or nil.
func (a *analysis) forwarding() *machine.Cut {
	if run := a.runs[a.contract.Fallback]; run != nil {
		if i := slices.IndexFunc(run.Cuts, func(cut machine.Cut) bool { return cut.Kind == machine.Delegated }); i >= 0 {
			return &run.Cuts[i]
		}
	}
	return nil
}
