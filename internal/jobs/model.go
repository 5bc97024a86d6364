package jobs

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"symexplainer/internal/analysis"
	"symexplainer/internal/review"
	"symexplainer/internal/store"
	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/source"
)

// Model is the operator's language model. Without a Name there is none.
type Model struct {
	Name string
	// Settings are all else that its answers depend on.
	Settings string
	// JobUSD caps one scan or review, and RunUSD all of a run's. With 0, runs go without the model.
	JobUSD, RunUSD float64
}

// The reasons why an organisation's code cannot go to the model.
var (
	ErrNoModel = errors.New("the service has no model: its operator sets one with --llm-model")
	ErrNoOptIn = errors.New(`the organisation has not opted in to the model: an admin can do so in Settings, or PATCH /v1/organisation with {"model_opt_in": true}`)
)

func (m Model) refusal(optIn bool) error {
	switch {
	case m.Name == "":
		return ErrNoModel
	case !optIn:
		return ErrNoOptIn
	}
	return nil
}

// part is the model's part in a digest.
func (m Model) part(optIn bool) string {
	if err := m.refusal(optIn); err != nil {
		return err.Error()
	}
	return m.Name + m.Settings
}

func needsAdvice(scanned *report.Report) bool {
	return slices.ContainsFunc(scanned.Contracts, func(c report.Contract) bool { return len(c.Findings)+len(c.Suspicions) > 0 })
}

// advise returns the report with second opinions and explanations, or with why it has none.
func (q *Queue) advise(ctx context.Context, task analysis.Task, scanned *report.Report, budget float64, cache store.Replies) (*report.Report, error) {
	why := "the run's spending cap is reached"
	if budget > 0 {
		task.Consultation = &analysis.Consultation{Report: scanned, BudgetUSD: budget}
		answer, err := q.ModelPool.Run(ctx, task, cache)
		if err != nil || answer.Report.Error == nil {
			return answer.Report, err
		}
		why = answer.Report.Error.Message
	}
	scanned.Model = &report.ModelUse{Name: q.Model.Name, Skipped: []string{"all second opinions and explanations: " + why}}
	return scanned, nil
}

func (q *Queue) adviseOrganisation(ctx context.Context, work *work, scanned *report.Report) (*report.Report, error) {
	switch {
	case q.Model.Name == "" || !needsAdvice(scanned):
	case work.ModelOptIn:
		return q.advise(ctx, work.task, scanned, q.Model.JobUSD, work.replies)
	default:
		scanned.Notes = append(scanned.Notes, "There is no second opinion, because "+ErrNoOptIn.Error()+".")
	}
	return scanned, nil
}

const (
	budgetCheckInterval = 200 * time.Millisecond
	// budgetPatience frees a worker in the end, since the budget's holder may be waiting for one.
	budgetPatience = time.Minute
)

func (q *Queue) adviseRun(ctx context.Context, token store.Token, task analysis.Task, scanned *report.Report) (*report.Report, error) {
	if q.Model.Name == "" || q.Model.RunUSD == 0 || !needsAdvice(scanned) {
		return scanned, nil
	}
	for deadline := time.Now().Add(budgetPatience); time.Now().Before(deadline); time.Sleep(budgetCheckInterval) {
		budget, err := q.Store.ReserveModelBudget(ctx, token, q.Model.RunUSD, q.Model.JobUSD)
		if err == nil {
			return q.advise(ctx, task, scanned, budget, store.Replies{Store: q.Store, Org: store.Public})
		}
		if !errors.Is(err, store.ErrBudgetHeld) {
			return nil, err
		}
	}
	return nil, river.JobSnooze(budgetCheckInterval)
}

// review stores its findings as the organisation's own, even those on a chain's contract.
func (q *Queue) review(ctx context.Context, work *work) (*store.Result, error) {
	if err := q.Model.refusal(work.ModelOptIn); err != nil {
		return work.failure(source.Errorf(analysis.NotReviewed, source.Span{}, "%v", err))
	}
	asked := &analysis.Consultation{Review: work.review, BudgetUSD: q.Model.JobUSD}
	if review.Mode(work.review.Mode) == review.Audit {
		var err error
		if asked.Report, _, err = q.analyse(ctx, work.task); err != nil {
			return nil, err
		}
		// The model can read code that the parser refuses, but these hold none.
		if failure := asked.Report.Error; failure != nil && (failure.Code == string(source.Empty) || failure.Code == string(source.Binary)) {
			return store.NewResult(asked.Report)
		}
	}
	task := work.task
	task.Consultation = asked
	answer, err := q.ModelPool.Run(ctx, task, work.replies)
	switch {
	case err != nil:
		return nil, err
	case answer.Review == nil:
		return store.NewResult(answer.Report)
	}
	return store.NewReviewResult(answer.Review)
}
