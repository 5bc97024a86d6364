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
	Name           string
	Source         []byte
	Chain, Address string
	Options        analysis.Options
	// Review, if set, asks for a review in place of a scan.
	Review *analysis.ReviewOptions
	// Fresh asks for a new scan of an upload that has been scanned before.
	Fresh bool
}

// options are stored with a request.
type options struct {
	analysis.Options
	Review *analysis.ReviewOptions `json:"review,omitempty"`
}

type scanArgs struct {
	ID uuid.UUID `json:"id"`
}

func (scanArgs) Kind() string { return "scan" }

// Submit stores a scan with its job. For an upload that the organisation has sent before, under the
// same engine, rules and settings, it returns the earlier scan.
func (q *Queue) Submit(ctx context.Context, org store.Organisation, submission Submission) (*store.Scan, error) {
	asked, err := json.Marshal(options{submission.Options, submission.Review})
	if err != nil {
		return nil, err
	}
	request := store.Request{Org: org.ID, Kind: store.KindScan, Name: submission.Name, Source: submission.Source, Options: asked, Fresh: submission.Fresh}
	withoutModel := q.Model.refusal(org.ModelOptIn)
	if submission.Review != nil {
		if request.Kind = store.KindReview; withoutModel != nil {
			return nil, withoutModel
		}
	}
	queue := uploadQueue
	if submission.Chain == "" {
		request.CodeHash = fmt.Sprintf("%#x", sha256.Sum256(submission.Source))
		request.Digest = q.uploadDigest(request, org.ModelOptIn)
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
	if withoutModel == nil {
		queue = modelQueue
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

func (q *Queue) uploadDigest(request store.Request, optIn bool) []byte {
	return q.digest(request.Kind, request.Name, request.CodeHash, []byte(request.Options), q.Model.part(optIn))
}

var errGaveUp = &source.Error{Code: source.Internal, Message: "the scan was interrupted or failed too many times"}

// interactiveFetchTries is low because somebody is waiting, and each try has retries of its own.
const interactiveFetchTries = 2

// work is a scan or a review in a worker's hands.
type work struct {
	*store.Claim
	task    analysis.Task
	review  *analysis.ReviewOptions
	replies store.Replies
	// shared is set by a scan of an address.
	shared *store.Publication
}

func (w *work) failure(err error) (*store.Result, error) {
	return store.NewResult(report.Failed(w.Name, err))
}

func (q *Queue) workScan(ctx context.Context, job *river.Job[scanArgs]) error {
	claim, err := q.Store.Begin(ctx, job.Args.ID)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	var asked options
	if err := json.Unmarshal(claim.Options, &asked); err != nil {
		return err
	}
	w := &work{Claim: claim, review: asked.Review, replies: store.Replies{Store: q.Store, Org: claim.Org, Scan: &job.Args.ID},
		task: analysis.Task{Name: claim.Name, Source: claim.Source, Options: asked.Options}}
	result, err := q.resultOf(ctx, w, job.Attempt)
	if err != nil {
		return err
	}
	// This worker may have another engine, rules or model than the server that took the request.
	result.Partial = result.Partial || !slices.Equal(claim.Digest, q.uploadDigest(claim.Request, claim.ModelOptIn))
	q.count(result)
	return q.Store.Finish(ctx, claim.Org, job.Args.ID, result, w.shared)
}

func (q *Queue) resultOf(ctx context.Context, w *work, attempt int) (result *store.Result, err error) {
	if attempt > maxTries {
		return w.failure(errGaveUp)
	}
	if w.Chain != "" {
		w.task.Deployed, err = q.fetch(ctx, w.Chain, w.Address)
		if chain.CodeOf(err) != "" && (!isPassing(err) || attempt >= interactiveFetchTries) {
			return w.failure(err)
		}
		if err != nil {
			return nil, err
		}
	}
	if w.review != nil {
		return q.review(ctx, w)
	}
	scanned, _, err := q.analyse(ctx, w.task)
	if err == nil && w.Chain != "" {
		// What an organisation asks the model stays its own.
		w.shared, err = q.publication(w.task, scanned)
	}
	if err == nil {
		scanned, err = q.adviseOrganisation(ctx, w, scanned)
	}
	if err != nil {
		return nil, err
	}
	result, err = store.NewResult(scanned)
	// A child that was started after the rules' files changed has other rules than this process.
	result.Partial = result.Partial || scanned.Provenance == nil || *scanned.Provenance != q.Provenance
	return result, err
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

// analyse scans a task's code. A chain's source is analysed once, however many addresses hold it.
func (q *Queue) analyse(ctx context.Context, task analysis.Task) (scanned *report.Report, reused bool, err error) {
	run := func() (*report.Report, error) {
		answer, err := q.Pool.Run(ctx, task, nil)
		return answer.Report, err
	}
	if task.Deployed == nil {
		scanned, err = run()
		return scanned, false, err
	}
	digest := q.digest(task.Deployed.SourceHash, fmt.Sprint(task.Options))
	scanned, reused, err = q.Store.AnalyseOnce(ctx, digest, run)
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
