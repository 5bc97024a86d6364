package jobs

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"symexplainer/internal/analysis"
	"symexplainer/internal/chain"
	"symexplainer/internal/store"
	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/source"
)

// Submission is what a user asks to have judged: Source under a Name, or a Chain and an Address.
type Submission struct {
	Kind           store.Kind
	Name           string
	Source         []byte
	Chain, Address string
	Options        analysis.Options
	// Fresh asks for a new scan of an upload that has been scanned before.
	Fresh bool
}

type scanArgs struct {
	ID uuid.UUID `json:"id"`
}

func (scanArgs) Kind() string { return "scan" }

// Submit stores a scan with its job. For an upload that the organisation has sent before, under the
// same engine, rules and settings, it returns the earlier scan.
func (q *Queue) Submit(ctx context.Context, org store.Organisation, submission Submission) (*store.Scan, error) {
	options, err := json.Marshal(submission.Options)
	if err != nil {
		return nil, err
	}
	request := store.Request{Org: org.ID, Kind: submission.Kind, Name: submission.Name, Source: submission.Source, Options: options, Fresh: submission.Fresh}
	queue := uploadQueue
	if submission.Chain == "" {
		request.CodeHash = fmt.Sprintf("%#x", sha256.Sum256(submission.Source))
		request.Digest = q.digest(request.Kind, request.Name, request.CodeHash, options)
	} else {
		client, err := q.Chains.Client(submission.Chain)
		if err != nil {
			return nil, err
		}
		if request.Address, err = chain.ParseAddress(submission.Address); err != nil {
			return nil, err
		}
		request.Chain, request.Name, queue = client.Name(), client.Name()+":"+request.Address, outsideQueue
	}
	return q.Store.Accept(ctx, request, q.MaxQueued, func(tx pgx.Tx, id uuid.UUID, ahead int) error {
		if _, err := q.client.InsertTx(ctx, tx, scanArgs{id}, &river.InsertOpts{Queue: queue, Priority: priority(ahead)}); err != nil {
			return err
		}
		// River leaves out its own notice for a job that closely follows another, which could then wait for a poll.
		_, err := tx.Exec(ctx, "select pg_notify(current_schema() || '.river_insert', $1)", fmt.Sprintf(`{"queue": %q}`, queue))
		return err
	})
}

// priority keeps one organisation's long batch from holding up another's single scan.
func priority(ahead int) int {
	place, _ := slices.BinarySearch([]int{1, 10, 100}, ahead)
	return 1 + place
}

// digest hashes some parts of a request with all else that its report depends on.
func (q *Queue) digest(parts ...any) []byte {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", q.Provenance, q.Settings, parts))
	return sum[:]
}

// judgedAlike is false for a report from a worker with another engine or other rules.
func (q *Queue) judgedAlike(claim *store.Claim, scanned *report.Report) bool {
	return scanned.Provenance != nil && *scanned.Provenance == q.Provenance &&
		slices.Equal(claim.Digest, q.digest(claim.Kind, claim.Name, claim.CodeHash, []byte(claim.Options)))
}

var errGaveUp = &source.Error{Code: source.Internal, Message: "the scan was interrupted or failed too many times"}

// interactiveFetchTries is low because somebody is waiting, and each try has retries of its own.
const interactiveFetchTries = 2

func (q *Queue) workScan(ctx context.Context, job *river.Job[scanArgs]) error {
	claim, err := q.Store.Begin(ctx, job.Args.ID)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	task := analysis.Task{Name: claim.Name, Source: claim.Source}
	if err := json.Unmarshal(claim.Options, &task.Options); err != nil {
		return err
	}

	var scanned *report.Report
	var shared *store.Publication
	switch {
	case job.Attempt > maxTries:
		scanned = report.Failed(claim.Name, errGaveUp)
	case claim.Chain == "":
		scanned, err = q.Pool.Run(ctx, task)
	default:
		task.Deployed, err = q.fetch(ctx, claim.Chain, claim.Address)
		if chain.CodeOf(err) != "" && (!isPassing(err) || job.Attempt >= interactiveFetchTries) {
			scanned, err = report.Failed(claim.Name, err), nil
		} else if err == nil {
			if scanned, _, err = q.analyseDeployed(ctx, task); err == nil {
				shared, err = q.publication(task, scanned)
			}
		}
	}
	if err != nil {
		return err
	}
	result, err := store.NewResult(scanned)
	if err != nil {
		return err
	}
	result.Partial = result.Partial || !q.judgedAlike(claim, scanned)
	q.count(result)
	return q.Store.Finish(ctx, claim.Org, job.Args.ID, result, shared)
}

func (q *Queue) count(result *store.Result) {
	outcome := string(store.Done)
	if result.Error != nil {
		outcome = result.Error.Code
	}
	q.Metrics.GetOrCreateCounter(fmt.Sprintf("symexplainer_scans_total{outcome=%q}", outcome)).Inc()
}

func (q *Queue) fetch(ctx context.Context, chainName, address string) (*chain.Contract, error) {
	client, err := q.Chains.Client(chainName)
	if err != nil {
		return nil, err
	}
	return client.Fetch(ctx, address)
}

// isPassing is true for an endpoint's failure, which another try may get past.
func isPassing(err error) bool {
	return chain.CodeOf(err) == chain.RateLimited || chain.CodeOf(err) == chain.Unavailable
}

// analyseDeployed analyses a source once, however many addresses hold it.
func (q *Queue) analyseDeployed(ctx context.Context, task analysis.Task) (scanned *report.Report, reused bool, err error) {
	digest := q.digest(task.Deployed.SourceHash, fmt.Sprint(task.Options))
	scanned, reused, err = q.Store.AnalyseOnce(ctx, digest, func() (*report.Report, error) { return q.Pool.Run(ctx, task) })
	if err == nil {
		scanned.Input, scanned.Notes = task.Name, slices.Concat(task.Deployed.Notes, scanned.Notes)
	}
	return scanned, reused, err
}

func (q *Queue) publication(task analysis.Task, scanned *report.Report) (*store.Publication, error) {
	deployed := task.Deployed
	result, err := store.NewResult(scanned)
	return &store.Publication{
		Chain: deployed.Chain, Address: deployed.Address, CodeHash: cmp.Or(deployed.CodeHash, "0x"+deployed.SourceHash),
		Digest: q.digest(deployed.Chain, deployed.Address, deployed.Implementation, deployed.SourceHash), Result: result,
	}, err
}
