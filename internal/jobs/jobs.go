// Package jobs does the service's work as River jobs: scans, reviews, nightly runs and webhooks.
//
// Any job may run twice, so each leaves it to the store to keep a result only once.
package jobs

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/VictoriaMetrics/metrics"
	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivertype"
	"go.uber.org/zap"
	"go.uber.org/zap/exp/zapslog"

	"symexplainer/internal/analysis"
	"symexplainer/internal/chain"
	"symexplainer/internal/store"
	"symexplainer/pkg/report"
)

// Config is what the operator decides about the work.
type Config struct {
	// Workers is how many analyses this process runs at once. With 0 it only queues.
	Workers int
	// MaxQueued limits each organisation's unfinished scans.
	MaxQueued int
	// Lease is how long a job whose worker has gone silent waits before another takes it up.
	Lease time.Duration
	// Grace is how long running jobs get to end when the process stops.
	Grace time.Duration
	// NightlyAt is the time of day, in UTC, at which the nightly runs are due.
	NightlyAt time.Duration
	// RetryUnverifiedFor is for how long runs look for a token's source.
	RetryUnverifiedFor        time.Duration
	WebhookURL, WebhookSecret string

	Model Model

	// Provenance and Settings are all that a report depends on beside its request.
	Provenance report.Provenance
	Settings   string
}

// Deps are what the jobs work with.
type Deps struct {
	Store  *store.Store
	Chains *chain.Registry
	// Pool scans. ModelPool consults the model, which takes much time and little of a core.
	Pool, ModelPool *analysis.Pool
	Metrics         *metrics.Set
	Log             *zap.Logger
}

// Queue accepts work and, once started, does it.
type Queue struct {
	Config
	Deps
	client *river.Client[pgx.Tx]
	leases leases
}

// Each queue has its own workers, so that what waits on the outside holds up no upload.
const (
	uploadQueue  = "uploads"
	outsideQueue = "outside"
	tokenQueue   = "tokens"
	runQueue     = "runs"
	modelQueue   = "model"

	outsideWorkers = 4
	runWorkers     = 4
	// ModelWorkers is how many scans and reviews a process has with the model at once.
	ModelWorkers = 4
	// maxTries is when a job gives up and stores its failure. River's own limit lies far beyond, as
	// a job that it discarded would leave a scan unfinished for good.
	maxTries      = 10
	riverMaxTries = 10_000
)

// Connections returns how many database connections the jobs of a process may hold at once.
func Connections(workers int) int { return 2*workers + outsideWorkers + runWorkers + ModelWorkers }

// New returns a Queue that is not working yet.
func New(config Config, deps Deps) (*Queue, error) {
	queue := &Queue{Config: config, Deps: deps, leases: leases{store: deps.Store, held: map[int64]bool{}}}
	settings := &river.Config{
		Workers:       river.NewWorkers(),
		FetchCooldown: river.FetchCooldownMin,
		// The pool limits an analysis, and leases find a dead worker's jobs.
		JobTimeout:      -1,
		MaxAttempts:     riverMaxTries,
		RetryPolicy:     retryPolicy{},
		SoftStopTimeout: config.Grace,
		Logger:          slog.New(zapslog.NewHandler(deps.Log.WithOptions(zap.IncreaseLevel(zap.WarnLevel)).Core(), zapslog.AddStacktraceAt(slog.LevelError+1))),
	}
	addWorker(queue, settings.Workers, queue.workScan)
	addWorker(queue, settings.Workers, queue.workRun)
	addWorker(queue, settings.Workers, queue.workToken)
	addWorker(queue, settings.Workers, queue.workWebhook)
	if config.Workers > 0 {
		settings.Queues = map[string]river.QueueConfig{
			uploadQueue: {MaxWorkers: config.Workers}, tokenQueue: {MaxWorkers: config.Workers},
			outsideQueue: {MaxWorkers: outsideWorkers}, runQueue: {MaxWorkers: runWorkers}, modelQueue: {MaxWorkers: ModelWorkers},
		}
	}
	var err error
	queue.client, err = river.NewClient(riverpgxv5.New(deps.Store.Pool), settings)
	return queue, err
}

func addWorker[T river.JobArgs](q *Queue, workers *river.Workers, work func(context.Context, *river.Job[T]) error) {
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[T]) error {
		defer q.leases.hold(job.ID)()
		started := time.Now()
		err := work(ctx, job)
		q.Metrics.GetOrCreatePrometheusHistogram(fmt.Sprintf("symexplainer_job_seconds{kind=%q}", job.Kind)).UpdateDuration(started)
		if err != nil && ctx.Err() != nil {
			// The process is stopping. That is no fault of the job's, so it costs no try.
			return river.JobSnooze(0)
		}
		return err
	}))
}

// Work does jobs until ctx ends and those under way have ended or been handed back.
func (q *Queue) Work(ctx context.Context) error {
	if q.Workers == 0 {
		<-ctx.Done()
		return nil
	}
	if err := q.client.Start(ctx); err != nil {
		return err
	}
	var background sync.WaitGroup
	defer background.Wait()
	// Leases are kept up through the grace period.
	working, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	background.Go(func() {
		q.every(working, q.Lease/6, "keeping leases", func(ctx context.Context) error { return q.leases.renew(ctx, q.Lease) })
	})
	background.Go(func() { q.every(ctx, time.Minute, "starting nightly runs", q.startDueRuns) })
	<-q.client.Stopped()
	return nil
}

func (q *Queue) every(ctx context.Context, interval time.Duration, doing string, do func(context.Context) error) {
	for ticks := time.Tick(interval); ; {
		if err := do(ctx); err != nil && ctx.Err() == nil {
			q.Log.Warn(doing, zap.Error(err))
		}
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}

type retryPolicy struct{}

// NextRetry waits 1, 4, 9, ... seconds, and five minutes at most.
func (retryPolicy) NextRetry(job *rivertype.JobRow) time.Time {
	return time.Now().Add(min(time.Duration(job.Attempt*job.Attempt)*time.Second, 5*time.Minute))
}
