package store

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"symexplainer/pkg/report"
)

// ErrQueueFull means that the organisation has too many unfinished scans.
var ErrQueueFull = errors.New("too many unfinished scans")

// Kind tells a scan from a review.
type Kind string

// The kinds of job that users ask for.
const (
	KindScan   Kind = "scan"
	KindReview Kind = "review"
)

// Status is how far a scan or a run has come.
type Status string

// The statuses. A scan starts with the first two and a run with the next two.
const (
	Queued      Status = "queued"
	Running     Status = "running"
	Discovering Status = "discovering"
	Scanning    Status = "scanning"
	Done        Status = "done"
	Failed      Status = "failed"
)

// Scan is one request to judge some code, with its result.
type Scan struct {
	ID     uuid.UUID `json:"id"`
	Status Status    `json:"status"`
	Kind   Kind      `json:"kind"`
	Name   string    `json:"name"`
	// Shared is true for a chain contract's scan, which every organisation can read.
	Shared   bool       `json:"shared"`
	Chain    *string    `json:"chain"`
	Address  *string    `json:"address"`
	RunID    *uuid.UUID `json:"run"`
	CodeHash *string    `json:"code_hash"`
	Findings int        `json:"findings"`
	// With no Tokens, or with Undecided checks, a scan without findings is still no pass.
	Tokens     int           `json:"tokens"`
	Undecided  int           `json:"undecided"`
	Model      *string       `json:"model"`
	CostUSD    float64       `json:"cost_usd"`
	Error      *report.Error `json:"error"`
	CreatedAt  time.Time     `json:"created_at"`
	FinishedAt *time.Time    `json:"finished_at"`
	// Report is left out of lists.
	Report json.RawMessage `json:"report,omitempty"`
}

const (
	scanColumns = `id, status, kind, name, org_id = 0 as shared, chain, address, run_id, code_hash, findings, tokens, undecided,
		model, cost_usd, error, created_at, finished_at`
	// As text, the report is handed on without being parsed.
	scanWithReport = scanColumns + ", convert_to(report::text, 'UTF8') as report"
)

// Request is a scan or a review to be done.
type Request struct {
	Org  OrgID `db:"org_id"`
	Kind Kind
	Name string
	// A request has a Source, or else a Chain and an Address.
	Source         []byte
	Chain, Address string
	CodeHash       string
	Options        json.RawMessage
	// Digest, if set, is a hash of all that the report depends on.
	Digest []byte
	// Fresh asks for a new scan even if one has the same digest.
	Fresh bool
}

// Accept stores a request and, in the same transaction, its job. enqueue is told how many of the
// organisation's scans are ahead. If a scan has the same digest, that one is returned instead.
func (s *Store) Accept(ctx context.Context, request Request, maxQueued int, enqueue func(tx pgx.Tx, id uuid.UUID, ahead int) error) (*Scan, error) {
	var scan *Scan
	err := s.transact(ctx, func(tx pgx.Tx) (err error) {
		if err := lock(ctx, tx, "accept", request.Org); err != nil {
			return err
		}
		if request.Fresh {
			if _, err := tx.Exec(ctx, "update scans set digest = null where org_id = $1 and digest = $2", request.Org, request.Digest); err != nil {
				return err
			}
		}
		scan, err = one[Scan](ctx, tx, "select "+scanWithReport+" from scans where org_id = $1 and digest = $2", request.Org, request.Digest)
		if !errors.Is(err, ErrNotFound) {
			return err
		}
		ahead, err := value[int](ctx, tx, "select count(*) from scans where org_id = $1 and finished_at is null", request.Org)
		if err != nil {
			return err
		}
		if ahead >= maxQueued {
			return ErrQueueFull
		}
		if scan, err = insertScan(ctx, tx, request, nil); err != nil {
			return err
		}
		return enqueue(tx, scan.ID, ahead)
	})
	return scan, err
}

func insertScan(ctx context.Context, tx pgx.Tx, request Request, run *uuid.UUID) (*Scan, error) {
	return one[Scan](ctx, tx, `
		insert into scans (id, org_id, kind, name, chain, address, run_id, options, source, code_hash, digest)
		values ($1, $2, $3, $4, nullif($5, ''), nullif($6, ''), $7, coalesce($8::json, '{}'), $9, nullif($10, ''), $11) returning `+scanColumns,
		newID(), request.Org, request.Kind, storable(request.Name), request.Chain, request.Address, run,
		request.Options, request.Source, request.CodeHash, request.Digest)
}

// Claim is a request that a worker has taken up.
type Claim struct {
	Request
	// ModelOptIn is the organisation's choice as it stands now.
	ModelOptIn bool
}

// Begin marks a scan as running. It answers ErrNotFound for one that has ended or was deleted.
func (s *Store) Begin(ctx context.Context, id uuid.UUID) (*Claim, error) {
	// The mark is not worth a wait for the disk: after a crash the job sets it again.
	return one[Claim](ctx, s.Pool, `
		update scans set status = 'running'
		from organisations o, set_config('synchronous_commit', 'off', true)
		where scans.id = $1 and finished_at is null and o.id = org_id
		returning org_id, kind, scans.name, source, coalesce(chain, '') as chain, coalesce(address, '') as address,
			coalesce(code_hash, '') as code_hash, options, digest, model_opt_in`, id)
}

// Scan returns a scan with its report.
func (s *Store) Scan(ctx context.Context, org OrgID, id uuid.UUID) (*Scan, error) {
	return one[Scan](ctx, s.Pool, "select "+scanWithReport+" from scans where id = $2 and org_id in (0, $1)", org, id)
}

// ScanFilter picks scans.
type ScanFilter struct {
	Window
	Period
	Origin
	Status []string `query:"status" enum:"queued,running,done,failed"`
	Kind   []string `query:"kind" enum:"scan,review"`
	Shared *bool    `query:"shared" doc:"Only chain contracts' shared scans, or only the organisation's own."`
}

// Scans lists scans without their reports.
func (s *Store) Scans(ctx context.Context, org OrgID, filter ScanFilter) (*Page[Scan], error) {
	var where conditions
	where.within(filter.Period, filter.Cursor)
	where.from(filter.Origin)
	where.anyOf("chain", filter.Chain)
	where.anyOf("status", filter.Status)
	onlyUnfinished := len(filter.Status) > 0 && !slices.Contains(filter.Status, string(Done)) && !slices.Contains(filter.Status, string(Failed))
	where.addIf(onlyUnfinished, "finished_at is null")
	where.anyOf("kind", filter.Kind)
	where.addIf(filter.Shared != nil && *filter.Shared, "org_id = 0")
	where.addIf(filter.Shared != nil && !*filter.Shared, "org_id <> 0")
	sql := where.newestVisible(org, scanColumns, "scans", filter.Window)
	scans, err := all[Scan](ctx, s.Pool, sql, where.arguments()...)
	return paginate(scans, filter.Window, func(scan Scan) uuid.UUID { return scan.ID }), err
}

// DeleteScan removes one of the organisation's own scans with its source, findings and model
// replies, and the triage of faults that no other scan shows.
func (s *Store) DeleteScan(ctx context.Context, org OrgID, id uuid.UUID) error {
	return s.transact(ctx, func(tx pgx.Tx) error {
		if err := lockFindings(ctx, tx, org); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `
			delete from triage t using findings f where t.org_id = $1 and f.scan_id = $2 and f.triage_key = t.triage_key
			and not exists (select from findings other where other.triage_key = t.triage_key and other.scan_id <> $2)`, org, id)
		if err != nil {
			return err
		}
		if _, err := value[uuid.UUID](ctx, tx, "delete from scans where org_id = $1 and id = $2 returning id", org, id); err != nil {
			return err
		}
		return announce(ctx, tx, id)
	})
}

// Backlog counts every organisation's unfinished scans.
func (s *Store) Backlog(ctx context.Context) (int, error) {
	return value[int](ctx, s.Pool, "select count(*) from scans where finished_at is null")
}
