package jobs

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"symexplainer/internal/analysis"
	"symexplainer/internal/chain"
	"symexplainer/internal/store"
)

type runArgs struct {
	ID uuid.UUID `json:"id"`
}

func (runArgs) Kind() string { return "run" }

type tokenArgs struct{ store.Token }

func (tokenArgs) Kind() string { return "token" }

const (
	day = 24 * time.Hour
	// tokenFetchTries is when a run leaves a token to the next one.
	tokenFetchTries  = 4
	runCheckInterval = time.Second
)

// StartRun searches a chain from its cursor, or, if from is not 0, backfills from there to last.
func (q *Queue) StartRun(ctx context.Context, chainName string, from, last uint64) (*store.Run, error) {
	client, err := q.Chains.Client(chainName)
	if err != nil {
		return nil, err
	}
	plan := store.Run{Chain: client.Name(), Trigger: store.Manual}
	if from > 0 {
		plan.Trigger, plan.Start, plan.Last = store.Backfill, client.CursorAt(from), last
	}
	return q.startRun(ctx, plan)
}

func (q *Queue) startRun(ctx context.Context, plan store.Run) (*store.Run, error) {
	return q.Store.StartRun(ctx, plan, func(tx pgx.Tx, run *store.Run) error {
		_, err := q.client.InsertTx(ctx, tx, runArgs{run.ID}, &river.InsertOpts{Queue: runQueue})
		return err
	})
}

// startDueRuns asks for the latest night's runs. The store takes each once, whoever asks and
// whenever, and a run goes on from the cursor, so that it covers any nights that were missed.
func (q *Queue) startDueRuns(ctx context.Context) error {
	due := lastDue(time.Now(), q.NightlyAt)
	for _, client := range q.Chains.Clients() {
		if !client.Nightly() {
			continue
		}
		_, err := q.startRun(ctx, store.Run{Chain: client.Name(), Trigger: store.Nightly, Due: &due})
		if err != nil && !errors.Is(err, store.ErrRunExists) {
			return err
		}
	}
	return nil
}

func lastDue(now time.Time, timeOfDay time.Duration) time.Time {
	return now.Add(-timeOfDay).Truncate(day).Add(timeOfDay)
}

func (q *Queue) workRun(ctx context.Context, job *river.Job[runArgs]) error {
	run, err := q.Store.Run(ctx, job.Args.ID)
	if err != nil || run.FinishedAt != nil {
		return err
	}
	enqueue := func(tx pgx.Tx, addresses []string) error { return q.enqueueTokens(ctx, tx, run, addresses) }
	if run.Status == store.Discovering {
		var failure string
		began := run.Cursor
		if err := q.discover(ctx, run, enqueue); err != nil {
			if run.Cursor != began {
				return river.JobSnooze(runCheckInterval)
			}
			if chain.CodeOf(err) == "" || isPassing(err) && job.Attempt < maxTries {
				return err
			}
			failure = err.Error()
		}
		if err := q.Store.EndDiscovery(ctx, run, failure, q.RetryUnverifiedFor, enqueue); err != nil {
			return err
		}
	}
	ended, err := q.Store.CloseRun(ctx, run.ID, func(tx pgx.Tx) error {
		if q.WebhookURL == "" {
			return nil
		}
		_, err := q.client.InsertTx(ctx, tx, webhookArgs{run.ID}, &river.InsertOpts{Queue: runQueue, MaxAttempts: webhookTries})
		return err
	})
	if err != nil || ended {
		return err
	}
	return river.JobSnooze(runCheckInterval)
}

func (q *Queue) discover(ctx context.Context, run *store.Run, enqueue func(pgx.Tx, []string) error) error {
	client, err := q.Chains.Client(run.Chain)
	if err != nil {
		return err
	}
	for {
		batch, err := client.Discover(ctx, run.Cursor, run.Last)
		if err != nil {
			return err
		}
		step := store.Discovery{Cursor: batch.Cursor, Notes: batch.Notes}
		for _, token := range batch.Tokens {
			step.Addresses = append(step.Addresses, token.Address)
		}
		if err := q.Store.RecordDiscovery(ctx, run, step, enqueue); err != nil || batch.Done {
			return err
		}
		run.Cursor = batch.Cursor
	}
}

func (q *Queue) enqueueTokens(ctx context.Context, tx pgx.Tx, run *store.Run, addresses []string) error {
	if len(addresses) == 0 {
		return nil
	}
	options := &river.InsertOpts{Queue: tokenQueue}
	if run.Trigger == store.Backfill {
		options.Priority = 2
	}
	tokens := make([]river.InsertManyParams, len(addresses))
	for i, address := range addresses {
		tokens[i] = river.InsertManyParams{Args: tokenArgs{store.Token{Run: run.ID, Chain: run.Chain, Address: address}}, InsertOpts: options}
	}
	_, err := q.client.InsertManyFastTx(ctx, tx, tokens)
	return err
}

func (q *Queue) workToken(ctx context.Context, job *river.Job[tokenArgs]) error {
	token := job.Args.Token
	if job.Attempt > maxTries {
		return q.Store.Settle(ctx, token, store.Unavailable, false, nil)
	}
	deployed, err := q.fetch(ctx, token.Chain, token.Address)
	if err != nil {
		if chain.CodeOf(err) == "" || isPassing(err) && job.Attempt < tokenFetchTries {
			return err
		}
		return q.Store.Settle(ctx, token, unfetched(err), false, nil)
	}
	task := analysis.Task{Name: token.Chain + ":" + token.Address, Deployed: deployed}
	scanned, reused, err := q.analyse(ctx, task)
	if err != nil {
		return err
	}
	outcome := store.Scanned
	if scanned.Error != nil {
		outcome = store.ScanFailed
	} else if len(scanned.Contracts) == 0 {
		return q.Store.Settle(ctx, token, store.NoToken, reused, nil)
	}
	if scanned, err = q.adviseRun(ctx, token, task, scanned); err != nil {
		return err
	}
	shared, err := q.publication(task, scanned)
	if err != nil {
		return err
	}
	q.count(shared.Result)
	return q.Store.Settle(ctx, token, outcome, reused, shared)
}

func unfetched(err error) store.Outcome {
	switch chain.CodeOf(err) {
	case chain.Unverified:
		return store.Unverified
	case chain.NotSolidity:
		return store.NotSolidity
	case chain.NoContract:
		return store.NoToken
	}
	return store.Unavailable
}
