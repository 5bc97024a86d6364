package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"symexplainer/internal/llm"
	"symexplainer/kb"
)

// merge makes one finding of those with one root cause, and keeps those that enough runs found.
func (r *reviewer) merge(ctx context.Context, all []Finding) {
	var groups [][]int
	var err error
	if r.result.Runs > 1 && len(all) > 1 {
		if groups, err = groupByCause(ctx, r.job, all); err != nil {
			r.skipped = append(r.skipped, fmt.Sprintf("merging by root cause, so findings were merged by their lines: %v", err))
		}
	}
	if groups == nil {
		groups = groupByPlace(all)
	}
	for _, group := range groups {
		slices.Sort(group)
		merged := all[group[0]]
		for _, i := range group[1:] {
			merged.FoundBy = append(merged.FoundBy, all[i].FoundBy...)
		}
		merged.FoundBy = slices.Compact(merged.FoundBy)
		if r.options.Keep != Majority || r.result.InMajority(merged) {
			r.result.Findings = append(r.result.Findings, merged)
		}
	}
	slices.SortStableFunc(r.result.Findings, func(a, b Finding) int {
		return cmp.Or(b.Severity.Rank()-a.Severity.Rank(), len(b.FoundBy)-len(a.FoundBy))
	})
}

// InMajority reports whether more than half of the runs found a finding.
func (r *Result) InMajority(f Finding) bool { return 2*len(f.FoundBy) > r.Runs }

// Enumerate lists findings for a model by their index, with nothing that tells who found them.
func Enumerate(findings []Finding) string {
	var list strings.Builder
	for i, f := range findings {
		fmt.Fprintf(&list, "%d. %s.%s, lines %d-%d: %s %s\n", i, f.Contract, f.Function, f.Location.Line, f.Location.EndLine, f.RootCause, f.Scenario)
	}
	return llm.Fence("findings", list.String())
}

type grouping struct {
	Groups [][]int `json:"groups"`
}

func groupByCause(ctx context.Context, job *llm.Job, all []Finding) ([][]int, error) {
	question := llm.Question{Name: "merge", System: kb.Prompt("merge"), Turns: []string{Enumerate(all)}}
	answer, err := llm.Ask(ctx, job, question, func(g *grouping) error {
		g.Groups = slices.DeleteFunc(g.Groups, func(group []int) bool { return len(group) == 0 })
		numbers := slices.Concat(g.Groups...)
		slices.Sort(numbers)
		if len(numbers) != len(all) || numbers[0] != 0 || numbers[len(all)-1] != len(all)-1 || len(slices.Compact(numbers)) != len(all) {
			return errors.New("every number must stand exactly once")
		}
		return nil
	})
	return answer.Groups, err
}

// groupByPlace joins findings of different runs whose lines overlap.
func groupByPlace(all []Finding) (groups [][]int) {
	for i, f := range all {
		g := slices.IndexFunc(groups, func(group []int) bool {
			other := all[group[len(group)-1]]
			a, b := f.Location, other.Location
			return f.FoundBy[0] != other.FoundBy[0] && a.File == b.File && a.Line <= b.EndLine && b.Line <= a.EndLine
		})
		if g < 0 {
			groups = append(groups, []int{i})
		} else {
			groups[g] = append(groups[g], i)
		}
	}
	return groups
}
