package store

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"symexplainer/pkg/report"
)

var (
	someRules      = []string{"erc20/zero-transfer", "erc20/return-value", "erc721/to-zero", "erc1155/hook-order"}
	someSeverities = []string{"low", "medium", "high"}
	someNeeds      = []string{"anyone", "privileged"}
	someTraits     = []string{"pausable", "blocklist"}
	someWords      = []string{"moon", "safe", "zero"}
	someStates     = []string{"open", "confirmed", "fixed"}
	someAddresses  = []string{"0xa", "0xb", "0xc"}
)

func fill(t *testing.T, s *Store, callers ...*Caller) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(options []string) string { return options[random.IntN(len(options))] }
	for i := range 60 {
		contract := report.Contract{Name: pick(someWords), Traits: []report.Trait{{ID: pick(someTraits)}},
			Suspicions: []report.Suspicion{{ID: "s", Rule: pick(someRules)}}}
		for j := range random.IntN(6) {
			contract.Findings = append(contract.Findings, report.Finding{ID: fmt.Sprint(j), Rule: pick(someRules), Title: pick(someWords),
				Severity: report.Severity(pick(someSeverities)), Needs: report.Needs(pick(someNeeds))})
		}
		result := must(NewResult(&report.Report{Contracts: []report.Contract{contract}}))
		var shared *Publication
		if i%5 == 0 {
			shared = &Publication{Chain: "local", Address: pick(someAddresses), Digest: []byte{byte(i)}, Result: result}
		}
		stored(t, s, callers[i%len(callers)].ID, fmt.Sprint(i%7), result, shared)
	}
	for _, caller := range callers {
		for _, finding := range findingsOf(t, s, caller.ID, FindingFilter{})[:30] {
			require.NoError(t, s.Triage(t.Context(), caller, finding.ID, pick(someStates), ""))
		}
	}
}

func matches(filter FindingFilter, f Finding) bool {
	among := func(options []string, values ...string) bool {
		return len(options) == 0 || slices.ContainsFunc(values, func(value string) bool { return slices.Contains(options, value) })
	}
	for word := range strings.FieldsSeq(filter.Text) {
		if !strings.Contains(f.Title+" "+f.Contract+" "+f.Rule, word) {
			return false
		}
	}
	return among(filter.Source, f.Source) && among(filter.Rule, f.Rule) && among(filter.Severity, f.Severity) &&
		among(filter.Standard, f.Standard) && among(filter.Needs, f.Needs) && among(filter.Trait, f.Traits...) && among(filter.Triage, f.Triage) &&
		(filter.Superseded || !f.Superseded) && (filter.CodeHash == "" || f.CodeHash == "0x"+filter.CodeHash) &&
		(len(filter.Chain) == 0 || f.Chain != nil) && (filter.Address == "" || f.Address != nil && *f.Address == filter.Address) &&
		!f.CreatedAt.Before(filter.Since) && (filter.Until.IsZero() || f.CreatedAt.Before(filter.Until))
}

// Each of the ways to find, count and export must agree with a plain filter over all the rows.
func TestFindingsAgreeWithAPlainFilter(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	s, ctx := newStore(t), t.Context()
	caller := newCaller(t, s, "ours")
	fill(t, s, caller, newCaller(t, s, "theirs"))
	visible := must(s.loadFindings(ctx, caller.ID, must(column[uuid.UUID](ctx, s.Pool, "select id from findings"))))
	require.True(t, slices.ContainsFunc(visible, func(f Finding) bool { return f.Superseded }))

	rapid.Check(t, func(t *rapid.T) {
		seldom := func(name string) bool { return rapid.IntRange(0, 4).Draw(t, "with "+name) == 3 }
		some := func(name string, options ...string) []string {
			if !seldom(name) {
				return nil
			}
			return rapid.SliceOfN(rapid.SampledFrom(options), 1, min(2, len(options))).Draw(t, name)
		}
		filter := FindingFilter{
			Source: some("source", FromScan, FromSuspicion), Rule: some("rule", someRules...), Severity: some("severity", someSeverities...),
			Standard: some("standard", "erc20", "erc721"), Needs: some("needs", someNeeds...), Trait: some("trait", someTraits...),
			Triage: some("triage", someStates...), Text: strings.Join(some("text", someWords...), " "), Superseded: seldom("superseded"),
			Origin: Origin{Chain: some("chain", "local"), Address: strings.Join(some("address", "0xa"), ""), CodeHash: strings.Join(some("hash", "3"), "")},
		}
		if seldom("since") {
			filter.Since = rapid.SampledFrom(visible).Draw(t, "since").CreatedAt
		}
		if seldom("until") {
			filter.Until = rapid.SampledFrom(visible).Draw(t, "until").CreatedAt
		}
		var want, paged, exported []uuid.UUID
		wantCounts, counts := map[Count]int{}, map[Count]int{}
		for _, finding := range visible {
			if matches(filter, finding) {
				want = append(want, finding.ID)
				wantCounts[Count{Rule: finding.Rule, Day: finding.CreatedAt.Format("2006-01-02")}]++
			}
		}
		for window := (Window{Limit: rapid.IntRange(3, 40).Draw(t, "limit")}); ; {
			page := must(s.Findings(ctx, caller.ID, filter, window))
			for _, finding := range page.Items {
				paged = append(paged, finding.ID)
			}
			if page.NextCursor == nil {
				break
			}
			window.Cursor = *page.NextCursor
		}
		require.NoError(t, s.EachFinding(ctx, caller.ID, filter, func(finding Finding) error {
			exported = append(exported, finding.ID)
			return nil
		}))
		for _, count := range must(s.CountFindings(ctx, caller.ID, filter, true, true)) {
			counts[Count{Rule: count.Rule, Day: count.Day}] = count.Count
		}
		require.Equal(t, want, paged)
		require.Equal(t, want, exported)
		require.Equal(t, wantCounts, counts)
	})
}
