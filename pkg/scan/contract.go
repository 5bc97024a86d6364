package scan

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"symexplainer/pkg/report"
	"symexplainer/pkg/symexec"
	"symexplainer/pkg/symexec/machine"
	"symexplainer/pkg/verify"
)

var verdicts = [...]report.Verdict{symexec.Holds: report.Holds, symexec.Bounded: report.Bounded,
	symexec.Undecided: report.Undecided, symexec.Violated: report.Violated}

func (s *Scanner) judge(ctx context.Context, t token, options Options) report.Contract {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(options.Timeout, DefaultTimeout))
	defer cancel()
	stats, began := options.Stats, time.Now()
	lowered := t.Lower()
	stats.Lower += time.Since(began)

	w := &writer{Contract: report.Contract{Name: t.Name, Location: report.Locate(t.Span), Findings: []report.Finding{},
		Suspicions: []report.Suspicion{}, Traits: []report.Trait{}}, replays: map[*symexec.Witness]*verify.Replayed{}}
	var replaying time.Duration
	began = time.Now()
	result := symexec.Analyse(ctx, s.pool, lowered, t.packs, symexec.Options{Unguided: options.Unguided, Confirm: func(witness *symexec.Witness) bool {
		defer func(began time.Time) { replaying += time.Since(began) }(time.Now())
		w.replays[witness] = verify.Replay(witness)
		return w.replays[witness] != nil
	}})
	stats.Execute += time.Since(began) - result.Solving - replaying
	stats.Solve, stats.Replay, stats.Queries = stats.Solve+result.Solving, stats.Replay+replaying, stats.Queries+result.Queries

	for _, pack := range t.packs {
		w.Standards = append(w.Standards, pack.ID)
	}
	for _, check := range result.Checks {
		w.addCheck(check)
	}
	w.sortFindings()
	w.addTraits(result)
	w.addUpgradeable(result)
	w.addReentrant(result.Reentry)
	w.Invariants, w.Assumptions = result.Invariants, assumptions(result)
	if len(result.Idle) > 0 {
		w.Notes = append(w.Notes, idleNote(result))
	}
	return w.Contract
}

func assumptions(result *symexec.Result) []string {
	all := []string{
		"Nobody forges a signature or a hash.",
		"The zero address, 0x…dEaD, the token and the contracts that it calls at literal addresses make no calls of their own.",
		"Other contracts may answer anything, but do not call back during a call. Gas does not run out.",
		fmt.Sprintf("Invariants are proved for up to %d loop turns and array entries, where the number is not fixed.", machine.Bound),
	}
	if result.CountsSlowly {
		all = append(all, "A counter that only grows by small steps does not overflow.")
	}
	if result.Initializer != nil {
		all = append(all, "The contract runs behind a proxy, from empty storage.")
	}
	if result.Initializer != nil || result.Delegation != nil {
		all = append(all, "The code is not replaced, and no other code writes its storage.")
	}
	return all
}

func idleNote(result *symexec.Result) string {
	var names []string
	for _, entry := range result.Idle {
		if name := "`" + entry.Name + "`"; !strings.Contains(strings.Join(names, ""), name) {
			names = append(names, name)
		}
	}
	return fmt.Sprintf("No call of %s can ever succeed. A rule that holds only for that reason is no clean bill.", strings.Join(names, " or "))
}
