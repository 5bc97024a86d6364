package judge

import (
	"slices"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/symexec/machine"
)

// weakCheck returns the last check on a getter's storage, or on a parameter, that the replay
// passed; or else the condition that led it around such a check.
func (s *Scene) weakCheck(blame semantic.Blame) source.Span {
	general := s.general()
	var concerns func(*smt.Term) bool
	if blame.Getter != nil {
		shape := s.templateOf(s.Entry(blame.Getter.Decl))
		concerns = func(t *smt.Term) bool {
			open := s.opening.CellOf(t)
			return open != nil && shape.keeps(open.Cell)
		}
	} else if i := slices.Index(s.target.Args, blame.Param); i >= 0 {
		concerns = func(t *smt.Term) bool { return t == general.Tx.Args[i].Word || t == general.Tx.Args[i].Count }
	} else {
		return nowhere
	}
	var checks []machine.Site
	for _, branch := range general.Branches {
		if (leaves(branch.If.Then) || leaves(branch.If.Else)) && s.tests(branch.Cond, concerns) {
			checks = append(checks, branch.Site)
		}
	}
	for _, branch := range slices.Backward(s.Run.Branches) {
		// A parameter is checked before the state changes. What comes later has another purpose.
		late := blame.Getter == nil && slices.ContainsFunc(s.Run.Writes[:branch.Writes], func(write machine.Write) bool { return s.Observes(write.Cell) })
		if !late && slices.ContainsFunc(checks, func(check machine.Site) bool { return check.Place() == branch.Site.Place() }) {
			return branch.Site.Place()
		}
	}
	if blame.Getter == nil {
		checks = slices.DeleteFunc(checks, func(check machine.Site) bool {
			return slices.ContainsFunc(s.Run.Branches, func(branch machine.Branch) bool { return branch.Site.Place() == check.Place() })
		})
	}
	return s.skipping(checks)
}

// tests reports whether a condition depends on some term, and not only as a key.
func (j *Judge) tests(cond *smt.Term, wanted func(*smt.Term) bool) (found bool) {
	j.Walk(func(t *smt.Term) bool {
		found = found || wanted(t)
		return !found && t.Op != smt.OpUnknown
	}, cond)
	return found
}

func leaves(arm []ir.Stmt) bool {
	if len(arm) == 0 {
		return false
	}
	switch arm[len(arm)-1].(type) {
	case *ir.Revert, *ir.Leave:
		return true
	}
	return false
}

// skipping returns the last condition that led the replay around one of some sites: they are in
// the arm that it did not take, or after the one by which it left the function.
func (s *Scene) skipping(sites []machine.Site) source.Span {
	for _, branch := range slices.Backward(s.Run.Branches) {
		taken, other := branch.If.Then, branch.If.Else
		if branch.Cond != s.True {
			taken, other = other, taken
		}
		for _, site := range sites {
			skipped := leadsTo(other, site)
			for at := &site; at != nil && leaves(taken); at = at.Caller {
				skipped = skipped || at.Func == branch.Site.Func && at.Span.File == branch.Site.Span.File && at.Span.Start > taken[len(taken)-1].Place().End
			}
			if skipped {
				return branch.Site.Place()
			}
		}
	}
	return nowhere
}

// IsGated reports whether a replay reverted at a switch: under conditions that ask nothing of what
// the standard's getters show, and nothing of the arguments unless that is allowed.
func (j *Judge) IsGated(run *machine.Run, arguments bool) bool {
	if run.OK != j.False || len(run.Branches) == 0 || len(run.Reverts) == 0 {
		return false
	}
	revert, general := run.Reverts[len(run.Reverts)-1].Site, j.RunOf(run.Tx.Entry)
	particular := func(t *smt.Term) bool {
		if open := j.opening.CellOf(t); open != nil {
			return j.Observes(open.Cell)
		}
		return !arguments && slices.ContainsFunc(general.Tx.Args, func(arg machine.Value) bool { return arg.Word == t })
	}
	// Checked arithmetic reverts with no If of its own.
	last := run.Branches[len(run.Branches)-1].If
	direct := slices.ContainsFunc(slices.Concat(last.Then, last.Else), func(stmt ir.Stmt) bool {
		_, reverts := stmt.(*ir.Revert)
		return reverts && stmt.Place() == revert.Span
	})
	return direct && !slices.ContainsFunc(general.Branches, func(branch machine.Branch) bool {
		return leadsTo([]ir.Stmt{branch.If}, revert) && j.tests(branch.Cond, particular)
	})
}

// leadsTo reports whether some statements hold a site, or one of the calls that it is in.
func leadsTo(body []ir.Stmt, site machine.Site) (found bool) {
	ir.Walk(body, func(stmt ir.Stmt) {
		for at := &site; at != nil; at = at.Caller {
			found = found || at.Span.File != nil && stmt.Place() == at.Span
		}
	})
	return found
}
