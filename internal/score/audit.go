package score

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"symexplainer/internal/llm"
	"symexplainer/internal/review"
	"symexplainer/kb"
	"symexplainer/pkg/scan"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/project"
)

// Judges is how many judges vote on each match.
const Judges = 3

// AuditOptions say which audits to score.
type AuditOptions struct {
	// Prompts are compared with each other.
	Prompts     []Prompt
	Runs, Turns int
	// Judges are models on the same server. They see the key; one may stand more than once.
	Judges [Judges]string
	Packs  []*semantic.Pack
}

// Prompt is a built-in prompt's name, or a name with instructions.
type Prompt struct{ Name, Instructions string }

// AuditScore is how many known bugs a model's audits find.
type AuditScore struct {
	Model    string         `json:"model"`
	Judges   [Judges]string `json:"judges"`
	Projects int            `json:"projects"`
	Bugs     int            `json:"bugs"`
	Runs     int            `json:"runs"`
	Prompts  []PromptScore  `json:"prompts"`
}

// PromptScore counts the bugs that one prompt found.
type PromptScore struct {
	Prompt   string `json:"prompt"`
	Union    int    `json:"union"`
	Majority int    `json:"majority"`
	ByRun    []int  `json:"by_run"`
	// Unmatched findings need not be false: a key may list only the worst bugs.
	Findings  int `json:"findings"`
	Unmatched int `json:"unmatched"`
	// Incomplete counts the projects on which a run stopped early, and Abstentions the judges'
	// answers that were rejected.
	Incomplete  int       `json:"incomplete"`
	Abstentions int       `json:"abstentions"`
	Cost        llm.Usage `json:"cost"`
	JudgingCost llm.Usage `json:"judging_cost"`
}

// Audit scores `review` against findings.tsv. Each contest is a folder beside it.
func (b *Bench) Audit(ctx context.Context, options AuditOptions) (*AuditScore, error) {
	rows, err := b.readKey("findings.tsv", "contest", "function", "root_cause", "group")
	if err != nil {
		return nil, err
	}
	contests, err := b.choose(rows, "contest")
	if err != nil {
		return nil, err
	}
	scanner, err := scan.New(options.Packs)
	if err != nil {
		return nil, err
	}
	defer scanner.Close()

	result := &AuditScore{Model: b.Job.Model(), Judges: options.Judges, Projects: len(contests), Runs: options.Runs}
	bugs := map[string]map[string][]row{}
	for _, contest := range contests {
		bugs[contest] = map[string][]row{}
		for _, r := range rows {
			if r["contest"] == contest {
				bugs[contest][r["group"]] = append(bugs[contest][r["group"]], r)
			}
		}
		result.Bugs += len(bugs[contest])
	}
	for _, prompt := range options.Prompts {
		job, judging := b.Job.Part(), b.Job.Part()
		reviews, err := each(ctx, b, "audit with "+prompt.Name, contests, func(ctx context.Context, contest string) (*review.Result, error) {
			return b.auditProject(ctx, job, scanner, contest, prompt, options)
		})
		if err != nil {
			return nil, err
		}
		score, judges := PromptScore{Prompt: prompt.Name, ByRun: make([]int, options.Runs)}, &panel{}
		for _, model := range options.Judges {
			judges.jobs = append(judges.jobs, judging.PartFor(model))
		}
		for i, contest := range contests {
			b.Progress("judging " + contest)
			if score.add(ctx, judges, bugs[contest], reviews[i]); judging.Halted() != nil {
				return nil, fmt.Errorf("judging: %w", judging.Halted())
			}
		}
		score.Abstentions, score.Cost, score.JudgingCost = judges.abstentions, job.Worth(), judging.Worth()
		result.Prompts = append(result.Prompts, score)
	}
	return result, nil
}

func (b *Bench) auditProject(ctx context.Context, job *llm.Job, scanner *scan.Scanner, contest string, prompt Prompt, o AuditOptions) (*review.Result, error) {
	input, err := project.Open(filepath.Join(b.Dir, contest))
	if err != nil {
		return nil, err
	}
	options := review.Options{Instructions: prompt.Instructions, Runs: o.Runs, Turns: o.Turns, Allow: review.Confine(input)}
	if prompt.Instructions == "" {
		options.Prompt = prompt.Name
	}
	options.Proved = scanner.Scan(ctx, input, scan.Options{})
	result, err := review.Run(ctx, job, input, options)
	if err != nil {
		b.Progress(fmt.Sprintf("%s: no answer: %v", contest, err))
		return &review.Result{}, nil
	}
	return result, nil
}

// add counts one project. A bug is a group of the key's rows, and any of them may be matched.
func (s *PromptScore) add(ctx context.Context, judges *panel, bugs map[string][]row, result *review.Result) {
	matched := map[int]bool{}
	for _, rows := range bugs {
		runs, majority := map[int]bool{}, false
		for _, known := range rows {
			for _, i := range judges.match(ctx, known, result.Findings) {
				matched[i], majority = true, majority || result.InMajority(result.Findings[i])
				for _, run := range result.Findings[i].FoundBy {
					runs[run] = true
				}
			}
		}
		for run := range runs {
			s.ByRun[run-1]++
		}
		s.Union += min(1, len(runs))
		if majority {
			s.Majority++
		}
	}
	s.Findings += len(result.Findings)
	s.Unmatched += len(result.Findings) - len(matched)
	if !result.Complete {
		s.Incomplete++
	}
}

// panel is blind: it learns neither the model, nor the prompt, nor the runs behind a finding, and
// no judge sees another's answer.
type panel struct {
	jobs        []*llm.Job
	abstentions int
}

type ruling struct {
	Reason  string `json:"reason"`
	Matches []int  `json:"matches"`
}

// match returns the findings that most judges take for a known bug.
func (p *panel) match(ctx context.Context, known row, findings []review.Finding) (matches []int) {
	if len(findings) == 0 {
		return nil
	}
	prompt := llm.Fence("known", fmt.Sprintf("In %s: %s", known["function"], known["root_cause"])) + "\n" + review.Enumerate(findings)
	votes := make([]int, len(findings))
	for seat, job := range p.jobs {
		question := llm.Question{Name: "judge", System: kb.Prompt("judge"), Turns: []string{prompt}, Sample: seat + 1}
		answer, err := llm.Ask(ctx, job, question, func(r *ruling) error {
			if slices.ContainsFunc(r.Matches, func(i int) bool { return i < 0 || i >= len(findings) }) {
				return errors.New("a match is not the number of a report")
			}
			return nil
		})
		if err != nil {
			p.abstentions++
		}
		slices.Sort(answer.Matches)
		for _, i := range slices.Compact(answer.Matches) {
			if votes[i]++; votes[i] == Judges/2+1 {
				matches = append(matches, i)
			}
		}
	}
	return matches
}

// Markdown writes the score as a table.
func (s *AuditScore) Markdown() string {
	t := newTable("Bugs found:", "prompt", "union", "majority", "single run, mean", "each run", "findings", "unmatched",
		"incomplete projects", "abstentions", "cost", "cost of judging")
	for _, p := range s.Prompts {
		total := 0
		for _, found := range p.ByRun {
			total += found
		}
		t.add(p.Prompt, p.Union, p.Majority, fmt.Sprintf("%.1f", share(total, s.Runs)), p.ByRun, p.Findings, p.Unmatched, p.Incomplete, p.Abstentions, p.Cost, p.JudgingCost)
	}
	return fmt.Sprintf("%s on %d projects with %d known bugs, %d runs a prompt, judged by %v.\n%s", s.Model, s.Projects, s.Bugs, s.Runs, s.Judges, t)
}
