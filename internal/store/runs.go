package store

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// ErrRunExists means that the chain has a run under way, or has had the nightly run that is due.
var ErrRunExists = errors.New("the chain has a run under way")

// Trigger is what started a run.
type Trigger string

// The triggers. A backfill has its own range and leaves the chain's cursor alone.
const (
	Nightly  Trigger = "nightly"
	Manual   Trigger = "manual"
	Backfill Trigger = "backfill"
)

// Outcome is what became of a discovered token.
type Outcome string

// The outcomes. Later runs try unverified and unavailable tokens again.
const (
	Pending     Outcome = "pending"
	Scanned     Outcome = "scanned"
	NoToken     Outcome = "no-token"
	Unverified  Outcome = "unverified"
	Unavailable Outcome = "unavailable"
	NotSolidity Outcome = "not-solidity"
	ScanFailed  Outcome = "failed"
)

// Run is one search of a chain for new tokens, with their scans.
type Run struct {
	ID      uuid.UUID `json:"id"`
	Chain   string    `json:"chain"`
	Trigger Trigger   `json:"trigger"`
	Status  Status    `json:"status"`
	// Start and Cursor are where discovery began and has arrived. Last is where a backfill ends.
	Start      string     `json:"from"`
	Cursor     string     `json:"to"`
	Last       uint64     `json:"-"`
	Due        *time.Time `json:"due"`
	Notes      []string   `json:"notes"`
	Error      string     `json:"error,omitempty"`
	Summary    *Summary   `json:"summary"`
	CreatedAt  time.Time  `json:"created_at"`
	FinishedAt *time.Time `json:"finished_at"`
}

// Summary is what a run has come to.
type Summary struct {
	// New and Retried count the tokens that the run found, and those it took over from earlier runs.
	New      int             `json:"new"`
	Retried  int             `json:"retried"`
	Outcomes map[Outcome]int `json:"outcomes"`
	// Reused counts the tokens whose source had been analysed before.
	Reused int `json:"reused"`
	// Findings are counted by severity.
	Findings map[string]int `json:"findings"`
	CostUSD  float64        `json:"cost_usd"`
}

const (
	liveSummary = `(
		select json_build_object(
			'new', count(*) filter (where first_run_id = runs.id), 'retried', count(*) filter (where first_run_id <> runs.id),
			'reused', count(*) filter (where reused), 'cost_usd', coalesce(sum(model_usd) filter (where outcome <> 'pending'), 0),
			'outcomes', (select coalesce(json_object_agg(outcome, count), '{}') from (
				select outcome, count(*) from chain_tokens where run_id = runs.id group by 1) outcomes),
			'findings', (select coalesce(json_object_agg(severity, count), '{}') from (
				select severity, count(*) from findings join finding_kinds k on k.id = kind_id
				where run_id = runs.id and source = 'scan' group by 1) severities))
		from chain_tokens where run_id = runs.id)`
	runColumns = "id, chain, trigger, status, start, cursor, last, due, notes, error, created_at, finished_at, coalesce(summary, " +
		liveSummary + ") as summary"
)

// StartRun stores a run and its job. It uses Chain, Trigger and Due, and a backfill's Start and Last.
func (s *Store) StartRun(ctx context.Context, plan Run, enqueue func(pgx.Tx, *Run) error) (run *Run, err error) {
	err = s.transact(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, "runs", plan.Chain); err != nil {
			return err
		}
		run, err = one[Run](ctx, tx, `
			insert into runs (id, chain, trigger, due, start, cursor, last)
			select $1, $2, $3, $4, start, start, $6
			from coalesce(nullif($5, ''), (select cursor from chain_cursors where chain = $2), '') start
			on conflict do nothing returning `+runColumns, newID(), plan.Chain, plan.Trigger, plan.Due, plan.Start, plan.Last)
		if errors.Is(err, ErrNotFound) {
			return ErrRunExists
		}
		if err != nil {
			return err
		}
		return enqueue(tx, run)
	})
	return run, err
}

// Run returns a run.
func (s *Store) Run(ctx context.Context, id uuid.UUID) (*Run, error) {
	return one[Run](ctx, s.Pool, "select "+runColumns+" from runs where id = $1", id)
}

// RunFilter picks runs.
type RunFilter struct {
	Window
	Period
	Chain []string `query:"chain" doc:"The chain's name."`
}

// Runs lists runs. They are about public chains, so everyone sees all of them.
func (s *Store) Runs(ctx context.Context, filter RunFilter) (*Page[Run], error) {
	var where conditions
	where.within(filter.Period, filter.Cursor)
	where.anyOf("chain", filter.Chain)
	sql := "select " + runColumns + " from runs where " + where.String() + " order by id desc limit " + where.parameter(filter.Limit+1)
	runs, err := all[Run](ctx, s.Pool, sql, where.arguments()...)
	return paginate(runs, filter.Window, func(run Run) uuid.UUID { return run.ID }), err
}

// Discovery is a step of a run's search.
type Discovery struct {
	Cursor           string
	Addresses, Notes []string
}

// RecordDiscovery moves a run's cursor, and queues the tokens that no run has found before, in one
// transaction. It answers ErrNotFound if another worker has moved the cursor from run.Cursor.
func (s *Store) RecordDiscovery(ctx context.Context, run *Run, step Discovery, enqueue func(tx pgx.Tx, addresses []string) error) error {
	return s.transact(ctx, func(tx pgx.Tx) error {
		const maxNotes = 20
		_, err := value[uuid.UUID](ctx, tx, `
			update runs set cursor = $3, notes = array(select distinct unnest(notes || $4::text[]) order by 1 limit $5)
			where id = $1 and cursor = $2 and status = 'discovering' returning id`, run.ID, run.Cursor, step.Cursor, storables(step.Notes), maxNotes)
		if err != nil {
			return err
		}
		if run.Trigger != Backfill {
			_, err = tx.Exec(ctx, "insert into chain_cursors values ($1, $2) on conflict (chain) do update set cursor = $2", run.Chain, step.Cursor)
			if err != nil {
				return err
			}
		}
		addresses, err := column[string](ctx, tx, `
			insert into chain_tokens (chain, address, first_run_id, run_id) select $1, unnest($2::text[]), $3, $3
			on conflict do nothing returning address`, run.Chain, step.Addresses, run.ID)
		if err != nil {
			return err
		}
		return enqueue(tx, addresses)
	})
}

// EndDiscovery records why the search broke off, if it did, and queues the tokens that are due
// another try. An unverified one is tried by each of the next three runs, and then at growing
// intervals until it is older than patience.
func (s *Store) EndDiscovery(ctx context.Context, run *Run, failure string, patience time.Duration, enqueue func(tx pgx.Tx, addresses []string) error) error {
	return s.transact(ctx, func(tx pgx.Tx) error {
		ended, err := tx.Exec(ctx, "update runs set status = 'scanning', error = $2 where id = $1 and status = 'discovering'", run.ID, storable(failure))
		if err != nil || ended.RowsAffected() == 0 || run.Trigger == Backfill {
			return err
		}
		addresses, err := column[string](ctx, tx, `
			update chain_tokens set run_id = $2, outcome = 'pending', tries = tries + 1, tried_at = now()
			where chain = $1 and outcome in ('unverified', 'unavailable') and run_id in (select id from runs where finished_at is not null)
			and (outcome = 'unavailable' or found_at > now() - $3::interval and (tries <= 3 or now() - tried_at > (now() - found_at) / 4))
			returning address`, run.Chain, run.ID, patience)
		if err != nil {
			return err
		}
		return enqueue(tx, addresses)
	})
}

// CloseRun stores the summary of a run that has no token pending, and reports whether it has ended.
func (s *Store) CloseRun(ctx context.Context, id uuid.UUID, then func(pgx.Tx) error) (ended bool, err error) {
	err = s.transact(ctx, func(tx pgx.Tx) error {
		closed, err := tx.Exec(ctx, `
			update runs set status = case error when '' then 'done' else 'failed' end, finished_at = now(), summary = `+liveSummary+`
			where id = $1 and status = 'scanning' and not exists (select from chain_tokens where run_id = $1 and outcome = 'pending')`, id)
		if ended = closed.RowsAffected() > 0; err != nil || !ended {
			return err
		}
		return then(tx)
	})
	return ended, err
}

// Token is a discovered contract in the hands of a run.
type Token struct {
	Run     uuid.UUID `json:"run"`
	Chain   string    `json:"chain"`
	Address string    `json:"address"`
}

const pendingToken = "run_id = $1 and chain = $2 and address = $3 and outcome = 'pending'"

// ErrBudgetHeld means that other tokens have set aside what is left of a run's spending cap. They
// hand back what they do not spend.
var ErrBudgetHeld = errors.New("the run's budget is held by other tokens")

// ReserveModelBudget sets aside up to most of what is left of a run's cap for one token, so that
// workers on several machines cannot together overspend.
func (s *Store) ReserveModelBudget(ctx context.Context, token Token, runCap, most float64) (budget float64, err error) {
	err = s.transact(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, "budget", token.Run); err != nil {
			return err
		}
		others, err := one[struct{ Total, Held float64 }](ctx, tx, `
			select coalesce(sum(model_usd), 0) as total, coalesce(sum(model_usd) filter (where outcome = 'pending'), 0) as held
			from chain_tokens where run_id = $1 and address <> $2`, token.Run, token.Address)
		if err != nil {
			return err
		}
		if budget = max(0, min(most, runCap-others.Total)); budget < most && others.Held > 0 {
			return ErrBudgetHeld
		}
		_, err = tx.Exec(ctx, "update chain_tokens set model_usd = $4 where "+pendingToken, token.Run, token.Chain, token.Address, budget)
		return err
	})
	return budget, err
}

// Settle records a token's outcome and publishes its result, if it has one, exactly once.
func (s *Store) Settle(ctx context.Context, token Token, outcome Outcome, reused bool, shared *Publication) error {
	return s.transact(ctx, func(tx pgx.Tx) error {
		var cost float64
		if shared != nil && shared.Result.Model != nil {
			cost = shared.Result.Model.CostUSD
		}
		settled, err := tx.Exec(ctx, "update chain_tokens set outcome = $4, reused = $5, model_usd = $6 where "+pendingToken,
			token.Run, token.Chain, token.Address, outcome, reused, cost)
		if err != nil || settled.RowsAffected() == 0 || shared == nil {
			return err
		}
		if err := lockFindings(ctx, tx, Public); err != nil {
			return err
		}
		_, err = publish(ctx, tx, shared, &token.Run)
		return err
	})
}
