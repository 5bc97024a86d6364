package score

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"symexplainer/internal/llm"
	"symexplainer/internal/review"
	"symexplainer/pkg/solidity/project"
)

// ClassifyScore is how well a model classifies files.
type ClassifyScore struct {
	Model      string          `json:"model"`
	Files      int             `json:"files"`
	Vulnerable int             `json:"vulnerable"`
	Strategies []StrategyScore `json:"strategies"`
}

// StrategyScore is the score of one strategy.
type StrategyScore struct {
	Strategy llm.Strategy `json:"strategy"`
	// Unanswered files count as not flagged.
	Unanswered int     `json:"unanswered"`
	Flagged    Counts  `json:"flagged"`
	Detection  Figures `json:"detection"`
	// Confusion and its averages are over the files that have a class in the key.
	Confusion Confusion `json:"confusion"`
	Micro     Figures   `json:"micro"`
	Macro     Figures   `json:"macro"`
	Weighted  Figures   `json:"weighted"`
	Cost      llm.Usage `json:"cost"`
}

// Classify scores `review --mode classify` against labels.tsv, for each of some strategies.
func (b *Bench) Classify(ctx context.Context, strategies []llm.Strategy) (*ClassifyScore, error) {
	rows, err := b.readKey("labels.tsv", "file", "has_error", "swc_ids")
	if err != nil {
		return nil, err
	}
	labels := map[string]row{}
	for _, r := range rows {
		if r["has_error"] != "0" && r["has_error"] != "1" {
			return nil, fmt.Errorf("has_error must be 0 or 1, and is %q for %s", r["has_error"], r["file"])
		}
		labels[r["file"]] = r
	}
	files, err := b.choose(rows, "file")
	if err != nil {
		return nil, err
	}
	result := &ClassifyScore{Model: b.Job.Model(), Files: len(files)}
	for _, strategy := range strategies {
		job := b.Job.Part()
		answers, err := each(ctx, b, string(strategy), files, func(ctx context.Context, file string) (*review.Classification, error) {
			return b.classifyFile(ctx, job, file, strategy)
		})
		if err != nil {
			return nil, err
		}
		score := StrategyScore{Strategy: strategy, Confusion: Confusion{}, Cost: job.Worth()}
		for i, answer := range answers {
			score.add(labels[files[i]], answer)
		}
		score.Detection = score.Flagged.Figures()
		score.Micro, score.Macro, score.Weighted = score.Confusion.Averages()
		result.Vulnerable, result.Strategies = score.Flagged.True+score.Flagged.Missed, append(result.Strategies, score)
	}
	return result, nil
}

// classifyFile returns nil if the model gave no answer.
func (b *Bench) classifyFile(ctx context.Context, job *llm.Job, file string, strategy llm.Strategy) (*review.Classification, error) {
	input, err := project.Open(filepath.Join(b.Dir, file))
	if err != nil {
		return nil, err
	}
	result, err := review.Run(ctx, job, input, review.Options{Mode: review.Classify, Strategy: strategy})
	if err != nil {
		b.Progress(fmt.Sprintf("%s: no answer: %v", file, err))
		return nil, nil
	}
	return &result.Files[0], nil
}

func (s *StrategyScore) add(label row, answer *review.Classification) {
	if answer == nil {
		s.Unanswered++
		answer = &review.Classification{}
	}
	switch vulnerable := label["has_error"] == "1"; {
	case vulnerable && answer.Vulnerable:
		s.Flagged.True++
	case vulnerable:
		s.Flagged.Missed++
	case answer.Vulnerable:
		s.Flagged.False++
	}
	// Any of a file's classes is right. A wrong answer counts against the first.
	if classes := strings.Split(label["swc_ids"], ";"); strings.HasPrefix(classes[0], "SWC-") {
		s.Confusion.add(classes[max(0, slices.Index(classes, answer.SWC))], cmp.Or(answer.SWC, NoClass))
	}
}

// Markdown writes the score as tables.
func (s *ClassifyScore) Markdown() string {
	detection := newTable("Detection:", "strategy", "unanswered", "true", "missed", "false", "precision", "recall", "F1", "cost")
	classes := newTable("The class, on the vulnerable files:", "strategy", "average", "precision", "recall", "F1")
	matrices := ""
	for _, row := range s.Strategies {
		c, f := row.Flagged, row.Detection
		detection.add(row.Strategy, row.Unanswered, c.True, c.Missed, c.False, percent(f.Precision), percent(f.Recall), percent(f.F1), row.Cost)
		for i, f := range []Figures{row.Micro, row.Macro, row.Weighted} {
			classes.add(row.Strategy, []string{"micro", "macro", "weighted"}[i], percent(f.Precision), percent(f.Recall), percent(f.F1))
		}
		matrices += row.Confusion.table(fmt.Sprintf("Predicted classes, %s:", row.Strategy)).String()
	}
	return fmt.Sprintf("%s on %d files, %d of them vulnerable.\n%s%s%s", s.Model, s.Files, s.Vulnerable, detection, classes, matrices)
}
