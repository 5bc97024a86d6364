package symexec

import (
	"slices"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/symexec/machine"
)

// hinted returns the set-up calls that the open rules' misuse patterns name.
func (a *analysis) hinted(open []*obligation) (entries []*ir.Entry) {
	for _, o := range open {
		for _, misuse := range o.check.Rule.Misuses {
			for _, decl := range misuse.After {
				if entry := a.judge.Entry(decl); entry != nil && !a.Unguided && !slices.Contains(entries, entry) {
					entries = append(entries, entry)
				}
			}
		}
	}
	return entries
}

// setUps returns the entries that can change state and are below a size. Those that can run
// right after deployment come first, since the others may need them.
func (a *analysis) setUps(start *timeline, size int) []*ir.Entry {
	var ready, waiting []*ir.Entry
	for _, entry := range a.helpful() {
		run := a.RunOf(entry)
		terms := []*smt.Term{run.OK}
		for _, write := range run.Writes {
			terms = append(terms, write.Value)
		}
		switch {
		case run.OK == a.False || run.Relays || len(run.Writes) == 0 || a.Count(terms...) > size:
		case start.ending(finale{entry: entry}).OK == a.False:
			waiting = append(waiting, entry)
		default:
			ready = append(ready, entry)
		}
	}
	return append(ready, waiting...)
}

// helpful returns the actions that may be offered as set-up calls. Of a contract with very many, it
// takes a few writers of each cell that the suspected functions read, then of those that these
// read, and so on.
func (a *analysis) helpful() []*ir.Entry {
	const most, writersPerCell = 64, 4
	if len(a.actions) <= most {
		return a.actions
	}
	writers := map[machine.Cell][]*ir.Entry{}
	for _, entry := range a.actions {
		for _, write := range a.RunOf(entry).Writes {
			if known := writers[write.Cell]; len(known) < writersPerCell && !slices.Contains(known, entry) {
				writers[write.Cell] = append(known, entry)
			}
		}
	}
	var readers []*ir.Entry
	for _, group := range byEntry(a.suspected()) {
		readers = append(readers, group[0].entry)
	}
	chosen := map[*ir.Entry]bool{}
	for i := 0; i < len(readers) && len(chosen) < most; i++ {
		for _, read := range a.RunOf(readers[i]).Reads {
			for _, writer := range writers[read.Cell] {
				if !chosen[writer] {
					chosen[writer], readers = true, append(readers, writer)
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(a.actions), func(entry *ir.Entry) bool { return !chosen[entry] })
}
