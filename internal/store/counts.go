package store

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
)

// Count is how many findings a rule, a day or both have.
type Count struct {
	Rule  string `json:"rule,omitempty"`
	Day   string `json:"day,omitempty"`
	Count int    `json:"count"`
}

// CountFindings counts by rule, by UTC day or by both.
func (s *Store) CountFindings(ctx context.Context, org OrgID, filter FindingFilter, byRule, byDay bool) ([]Count, error) {
	chosen, err := s.selectFindings(ctx, org, filter)
	if err != nil {
		return nil, err
	}
	where, kind, day, rule := chosen.whole(uuid.Nil), "0", "null::date", "''"
	rows := "(select kind_id, day_of(id) as day, 1 as count from findings f where %s) found"
	isMidnight := func(at time.Time) bool { return at.Equal(at.Truncate(24 * time.Hour)) }
	if !chosen.narrow && !chosen.hasTerms() && isMidnight(filter.Since) && isMidnight(filter.Until) {
		where, rows = &conditions{}, "finding_counts where %s"
		where.add("kind_id = any(%s)", chosen.kinds)
		where.addIf(!filter.Since.IsZero(), "day >= %s", filter.Since.UTC())
		where.addIf(!filter.Until.IsZero(), "day < %s", filter.Until.UTC())
		if chosen.openOr != nil {
			rows = fmt.Sprintf(`(select kind_id, day, count from finding_counts union all
				select kind_id, day_of(id), -1 from findings
				where triage_key = any(array(select triage_key from triage where org_id = %s and state <> all(%s)))) counts where %%s`,
				where.parameter(org), where.parameter(chosen.openOr))
		}
	}
	if byDay {
		day = "day"
	}
	if byRule {
		kind, rule = "kind_id", "rule"
	}
	return all[Count](ctx, s.Pool, fmt.Sprintf(`
		select rule, coalesce(to_char(day, 'YYYY-MM-DD'), '') as day, count from (
			select %s as rule, day, sum(count) as count
			from (select %s as kind, %s as day, sum(count) as count from %s group by 1, 2) sums left join finding_kinds k on k.id = kind
			group by 1, 2 having sum(count) > 0) totals
		order by 2, 1`, rule, kind, day, fmt.Sprintf(rows, where)), where.arguments()...)
}
