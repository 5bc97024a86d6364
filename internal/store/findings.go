package store

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/tidwall/gjson"
)

// Finding is a finding as lists show it. The scan's report holds the rest.
type Finding struct {
	ID     uuid.UUID `json:"id"`
	ScanID uuid.UUID `json:"scan"`
	// Fingerprint is the finding's id in the report.
	Fingerprint string     `json:"fingerprint"`
	Source      string     `json:"source"`
	Rule        string     `json:"rule"`
	Severity    string     `json:"severity"`
	Standard    string     `json:"standard"`
	Evidence    string     `json:"evidence"`
	Needs       string     `json:"needs"`
	Title       string     `json:"title"`
	Contract    string     `json:"contract"`
	Functions   []string   `json:"functions"`
	File        string     `json:"-"`
	Line        int        `json:"-"`
	Location    Place      `json:"location" db:"-"`
	Traits      []string   `json:"traits"`
	Chain       *string    `json:"chain"`
	Address     *string    `json:"address"`
	CodeHash    string     `json:"code_hash"`
	RunID       *uuid.UUID `json:"run"`
	Superseded  bool       `json:"superseded"`
	Triage      string     `json:"triage"`
	CreatedAt   time.Time  `json:"created_at"`
	// Pointer leads to the finding in the report.
	Pointer []string `json:"-"`
}

// Place is a line of a file.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// FindingFilter picks findings. They must meet every field, and any one of a field's values.
type FindingFilter struct {
	Period
	Origin
	Source     []string  `query:"source" default:"scan" enum:"scan,suspicion,review" doc:"Proved findings, undecided suspicions or a model's review."`
	Rule       []string  `query:"rule" doc:"A rule's id, such as erc20/zero-transfer."`
	Severity   []string  `query:"severity" enum:"low,medium,high"`
	Standard   []string  `query:"standard" doc:"A pack's id, such as erc20."`
	Evidence   []string  `query:"evidence" enum:"declaration,replayed,evm,model-opinion"`
	Needs      []string  `query:"needs" enum:"anyone,privileged,deployment,outside-contract"`
	Trait      []string  `query:"trait" doc:"A trait of the finding's contract."`
	Triage     []string  `query:"triage" enum:"open,confirmed,accepted,false-positive,fixed"`
	Text       string    `query:"text" doc:"Words that the title, rule, contract, file name or functions must all hold."`
	Scan       uuid.UUID `query:"scan" doc:"A scan's id."`
	Superseded bool      `query:"superseded" doc:"Include those of an address's earlier scans, as scan and run do."`
}

// selection is a filter, turned into conditions on the table of findings.
type selection struct {
	org   OrgID
	kinds []int32
	// openOr are the triage states asked for, if open is among them. No index finds those.
	openOr []string
	// rows are the conditions that a b-tree serves, and words and traits those that GIN does.
	rows          conditions
	words, traits []string
	// narrow is true if rows name a few findings, so that it is best to start from them.
	narrow bool
}

func (s *Store) selectFindings(ctx context.Context, org OrgID, filter FindingFilter) (*selection, error) {
	var where conditions
	where.visibleTo(org)
	where.anyOf("source", filter.Source)
	where.anyOf("rule", filter.Rule)
	where.anyOf("severity", filter.Severity)
	where.anyOf("standard", filter.Standard)
	where.anyOf("evidence", filter.Evidence)
	where.anyOf("needs", filter.Needs)
	where.anyOf("chain", filter.Chain)
	where.addIf(!filter.Superseded && filter.Scan == uuid.Nil && filter.Run == uuid.Nil, "not superseded")
	kinds, err := column[int32](ctx, s.Pool, "select id from finding_kinds where "+where.String(), where.arguments()...)

	chosen := &selection{org: org, kinds: kinds, words: searchWords(filter.Text), traits: filter.Trait}
	if filter.Text != "" && len(chosen.words) == 0 {
		chosen.kinds = nil
	}
	chosen.rows.from(filter.Origin)
	chosen.rows.ofScan(org, filter.Scan)
	chosen.narrow = len(chosen.rows.clauses) > 0
	chosen.rows.within(filter.Period, uuid.Nil)
	if slices.Contains(filter.Triage, Untriaged) {
		chosen.openOr = filter.Triage
	} else if err == nil && len(filter.Triage) > 0 {
		err = s.selectDecided(ctx, org, filter.Triage, chosen)
	}
	return chosen, err
}

// fewDecisions is up to how many it is quicker to fetch every decided finding than to look for them.
const fewDecisions = 15_000

const triaged = "exists (select from triage t where t.org_id = %s and t.triage_key = f.triage_key and t.state "

func (s *Store) selectDecided(ctx context.Context, org OrgID, states []string, chosen *selection) error {
	decisions, err := value[int](ctx, s.Pool,
		"select count(*) from (select from triage where org_id = $1 and state = any($2) limit $3) few", org, states, fewDecisions)
	if decisions < fewDecisions && !chosen.narrow {
		chosen.rows.add("triage_key = any(array(select triage_key from triage where org_id = %s and state = any(%s)))", org, states)
	} else {
		chosen.rows.add(triaged+"= any(%s))", org, states)
	}
	chosen.narrow = true
	return err
}

func (s *selection) hasTerms() bool { return len(s.words)+len(s.traits) > 0 }

func (s *selection) addOpen(where *conditions) {
	where.addIf(s.openOr != nil, "not "+triaged+"<> all(%s))", s.org, s.openOr)
}

// addRest adds the conditions that before leaves out.
func (s *selection) addRest(where *conditions) {
	s.addOpen(where)
	where.add("kind_id = any(%s)", s.kinds)
	where.addIf(len(s.words) > 0, "words @> %s", s.words)
	where.addIf(len(s.traits) > 0, "traits && %s", s.traits)
}

func (s *selection) before(cursor uuid.UUID) *conditions {
	where := s.rows.clone()
	where.within(Period{}, cursor)
	return where
}

// whole returns all of the selection's conditions.
func (s *selection) whole(cursor uuid.UUID) *conditions {
	where := s.before(cursor)
	s.addRest(where)
	return where
}

// Findings lists findings, the newest first.
func (s *Store) Findings(ctx context.Context, org OrgID, filter FindingFilter, window Window) (*Page[Finding], error) {
	chosen, err := s.selectFindings(ctx, org, filter)
	if err != nil {
		return nil, err
	}
	var ids []uuid.UUID
	switch {
	case len(chosen.kinds) == 0:
	case chosen.hasTerms():
		ids, err = s.newestByTerms(ctx, chosen, window.Cursor, window.Limit+1)
	case chosen.narrow:
		ids, err = s.newestPlanned(ctx, chosen, window.Cursor, window.Limit+1)
	default:
		ids, err = s.newestByKind(ctx, chosen, window.Cursor, window.Limit+1)
	}
	if err != nil {
		return nil, err
	}
	findings, err := s.loadFindings(ctx, org, ids)
	return paginate(findings, window, func(finding Finding) uuid.UUID { return finding.ID }), err
}

// newestPlanned leaves the way to the planner.
func (s *Store) newestPlanned(ctx context.Context, chosen *selection, cursor uuid.UUID, count int) ([]uuid.UUID, error) {
	where := chosen.whole(cursor)
	return column[uuid.UUID](ctx, s.Pool, fmt.Sprintf("select id from findings f where %s order by id desc limit %d", where, count), where.arguments()...)
}

// newestByKind merges the kinds' own lists. Only the kinds with the newest heads can reach the
// page, and only down to the last of those heads.
func (s *Store) newestByKind(ctx context.Context, chosen *selection, cursor uuid.UUID, count int) ([]uuid.UUID, error) {
	where := chosen.before(cursor)
	chosen.addOpen(where)
	sql := fmt.Sprintf(`
		with heads as (
			select kind, id as head from unnest(%[1]s::integer[]) kind,
			lateral (select id from findings f where kind_id = kind and %[2]s order by id desc limit 1) newest
			order by id desc limit %[3]d)
		select id from heads,
		lateral (select id from findings f where kind_id = kind and %[2]s
			and id >= coalesce((select head from heads order by head desc offset %[3]d - 1), '%[4]s') order by id desc limit %[3]d) newest
		order by id desc limit %[3]d`, where.parameter(chosen.kinds), where, count, uuid.Nil)
	return column[uuid.UUID](ctx, s.Pool, sql, where.arguments()...)
}

// probeRows is how many findings newestByTerms reads in order before it turns to the index.
const probeRows = 5000

// fewKinds is up to how many it costs little to find each one's newest finding.
const fewKinds = 500

// newestByTerms does not trust the planner, which cannot know how words go together. Common terms
// fill the page from the next few findings. Those that do not are rare enough to be fetched whole.
func (s *Store) newestByTerms(ctx context.Context, chosen *selection, cursor uuid.UUID, count int) ([]uuid.UUID, error) {
	next := chosen.before(cursor)
	if !chosen.narrow && len(chosen.kinds) <= fewKinds {
		// The kinds may have died out long before the cursor.
		head, err := s.newestByKind(ctx, chosen, cursor, 1)
		if len(head) == 0 {
			return nil, err
		}
		next.add("id <= %s", head[0])
	}
	where := &conditions{values: next.values}
	chosen.addRest(where)
	ids, err := column[uuid.UUID](ctx, s.Pool, fmt.Sprintf(`
		select id from (select id, kind_id, triage_key, words, traits from findings f where %s order by id desc limit %d) f
		where %s order by id desc limit %d`, next, probeRows, where, count), where.arguments()...)
	if err != nil || len(ids) == count {
		return ids, err
	}
	where = chosen.whole(cursor)
	err = s.transact(ctx, func(tx pgx.Tx) (err error) {
		if _, err = tx.Exec(ctx, "set local enable_seqscan = off; set local enable_indexscan = off"); err == nil {
			ids, err = column[uuid.UUID](ctx, tx, fmt.Sprintf("select id from findings f where %s order by id desc limit %d", where, count), where.arguments()...)
		}
		return err
	})
	return ids, err
}

func (s *Store) loadFindings(ctx context.Context, org OrgID, ids []uuid.UUID) ([]Finding, error) {
	findings, err := all[Finding](ctx, s.Pool, `
		select f.id, scan_id, fingerprint, source, rule, severity, standard, evidence, needs, title, contract, functions, file, line,
			traits, nullif(chain, '') as chain, address, code_hash, run_id, superseded, pointer,
			coalesce((select state from triage t where t.org_id = $1 and t.triage_key = f.triage_key), 'open') as triage
		from findings f join finding_kinds k on k.id = kind_id
		where f.id = any($2) and k.org_id in (0, $1) order by f.id desc`, org, ids)
	for i, finding := range findings {
		findings[i].Location, findings[i].CreatedAt = Place{File: finding.File, Line: finding.Line}, timeOf(finding.ID)
	}
	return findings, err
}

const exportBatch = 1000

// EachFinding passes on every finding, reading a batch at a time. It holds no connection while use runs.
func (s *Store) EachFinding(ctx context.Context, org OrgID, filter FindingFilter, use func(Finding) error) error {
	chosen, err := s.selectFindings(ctx, org, filter)
	if err != nil || len(chosen.kinds) == 0 {
		return err
	}
	for cursor := uuid.Nil; ; {
		ids, err := s.newestPlanned(ctx, chosen, cursor, exportBatch)
		if err != nil {
			return err
		}
		findings, err := s.loadFindings(ctx, org, ids)
		if err != nil {
			return err
		}
		for _, finding := range findings {
			if err := use(finding); err != nil {
				return err
			}
		}
		if len(ids) < exportBatch {
			return nil
		}
		cursor = ids[len(ids)-1]
	}
}

// FindingDetail is a finding with all that is known of it.
type FindingDetail struct {
	Finding
	// Detail is the finding as its report has it.
	Detail  json.RawMessage `json:"detail"`
	History []Decision      `json:"history"`
	// InContract is the part of the report that holds Detail.
	InContract json.RawMessage `json:"-"`
}

// Finding returns one finding with the organisation's triage.
func (s *Store) Finding(ctx context.Context, org OrgID, id uuid.UUID) (*FindingDetail, error) {
	findings, err := s.loadFindings(ctx, org, []uuid.UUID{id})
	if err != nil {
		return nil, err
	}
	if len(findings) == 0 {
		return nil, ErrNotFound
	}
	found := &FindingDetail{Finding: findings[0]}
	scan, err := s.Scan(ctx, org, found.ScanID)
	if err != nil {
		return nil, err
	}
	// Postgres's own operator for this refuses a document with a NUL in any string.
	part := func(pointer []string) []byte {
		return []byte(gjson.GetBytes(scan.Report, strings.Join(pointer, ".")).Raw)
	}
	found.Detail, found.InContract = part(found.Pointer), part(found.Pointer[:len(found.Pointer)-2])
	found.History, err = s.history(ctx, org, id)
	return found, err
}
