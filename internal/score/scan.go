package score

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"symexplainer/internal/llm"
	"symexplainer/pkg/report"
	"symexplainer/pkg/scan"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/semantic/extract"
	"symexplainer/pkg/solidity/project"
	"symexplainer/pkg/verify/opinion"
)

// ScanOptions say how to score the verifier and extraction.
type ScanOptions struct {
	Packs   []*semantic.Pack
	Scan    scan.Options
	Opinion opinion.Options
	// Specs, if any, are extracted in three stages and in one. Name and Spec are enough.
	Specs []extract.Options
}

// ScanScore is what a model adds to a scan.
type ScanScore struct {
	Model string `json:"model"`
	Files int    `json:"files"`
	// Complete is false if the key lists only some violations, so that false alarms cannot be counted.
	Complete bool `json:"complete"`
	// Verifier is counted by file, contract, rule and function.
	Verifier []Variant `json:"verifier"`
	// Extraction is counted without the rule, because a model names its rules as it likes.
	Extraction []Variant `json:"extraction,omitempty"`
}

// Variant is the score of one way to run the three stages.
type Variant struct {
	Name string `json:"name"`
	Counts
	Figures
	// Unanswered counts the second opinions that the model failed to give, and Errors the files
	// that could not be scanned.
	Unanswered int       `json:"unanswered"`
	Errors     int       `json:"errors"`
	Cost       llm.Usage `json:"cost"`
	// Notes say what became of each spec.
	Notes []string `json:"notes,omitempty"`
}

// Scan scores the verifier and extraction against labels.tsv and, if it is there, contracts.tsv.
func (b *Bench) Scan(ctx context.Context, options ScanOptions) (*ScanScore, error) {
	key, err := b.readScanKey()
	if err != nil {
		return nil, err
	}
	var extracted []string
	for _, spec := range options.Specs {
		id := extract.Standard(spec.Name, spec.Spec)
		if !slices.Contains(key.standards, id) || slices.Contains(extracted, id) {
			return nil, fmt.Errorf("%s is about %s, which another spec has too or the key lacks", spec.Name, id)
		}
		extracted = append(extracted, id)
	}
	options.Opinion.OpinionsOnly = true
	guided, err := b.scanAll(ctx, "scan", key, options)
	if err != nil {
		return nil, err
	}
	options.Scan.Unguided = true
	unguided, err := b.scanAll(ctx, "scan with no guidance", key, options)
	if err != nil {
		return nil, err
	}
	options.Scan.Unguided = false
	modelFree := &outcome{claims: guided.claims, errors: guided.errors}
	result := &ScanScore{Model: b.Job.Model(), Files: len(key.files), Complete: key.complete, Verifier: []Variant{
		guided.score("findings and upheld suspicions", key, verified),
		modelFree.score("no verifier: findings and all suspicions", key, claimed),
		modelFree.score("no verifier: findings alone", key, proved),
		guided.score("if the verifier could remove findings", key, notVetoed),
		unguided.score("no guidance", key, verified),
	}}
	if extracted == nil {
		return result, nil
	}

	narrower := len(extracted) < len(key.standards)
	key.standards, key.anyRule = extracted, true
	if narrower { // The cost must leave out the other standards too.
		if guided, err = b.scanAll(ctx, "scan with the shipped packs", key, options); err != nil {
			return nil, err
		}
	}
	result.Extraction = []Variant{guided.score("shipped packs", key, verified)}
	for _, stages := range []int{3, 1} {
		variant, err := b.scoreExtraction(ctx, key, options, stages)
		if err != nil {
			return nil, err
		}
		result.Extraction = append(result.Extraction, variant)
	}
	return result, nil
}

// scoreExtraction puts extracted packs in the place of the shipped ones. A standard whose extraction
// fails gets no findings.
func (b *Bench) scoreExtraction(ctx context.Context, key scanKey, options ScanOptions, stages int) (Variant, error) {
	name, job, known := map[int]string{3: "extracted in three stages", 1: "extracted in a single stage"}[stages], b.Job.Part(), options.Packs
	options.Packs = slices.DeleteFunc(slices.Clone(known), func(p *semantic.Pack) bool { return slices.Contains(key.standards, p.ID) })
	var notes []string
	for i, spec := range options.Specs {
		spec.ID, spec.Stages, spec.Known = key.standards[i], stages, known
		spec.Progress = func(step string) { b.Progress(fmt.Sprintf("%s, %s: %s", spec.ID, name, step)) }
		result, err := extract.Run(ctx, job, spec)
		switch {
		case errors.Is(err, llm.ErrRejected):
			notes = append(notes, fmt.Sprintf("%s: no pack: %v", spec.ID, err))
		case err != nil:
			return Variant{}, err
		default:
			options.Packs = append(options.Packs, result.Pack)
			covered := slices.DeleteFunc(slices.Clone(result.Coverage), func(c extract.Coverage) bool { return c.Rules == nil })
			notes = append(notes, fmt.Sprintf("%s: %d rules, covering %d of %d MUSTs and SHOULDs", spec.ID, len(result.Pack.Rules), len(covered), len(result.Coverage)))
		}
	}
	scanned, err := b.scanAll(ctx, "scan with the packs "+name, key, options)
	if err != nil {
		return Variant{}, err
	}
	variant := scanned.score(name, key, verified)
	variant.Cost, variant.Notes = variant.Cost.Plus(job.Worth()), notes
	return variant, nil
}

// violation is the unit of a key.
type violation struct{ file, contract, rule, function string }

// claim is a violation that a scan proved or suspects.
type claim struct {
	violation
	proved  bool
	opinion *report.Opinion
}

// The variants count these claims.
func claimed(claim) bool     { return true }
func proved(c claim) bool    { return c.proved }
func verified(c claim) bool  { return c.proved || c.opinion != nil && c.opinion.Upheld }
func notVetoed(c claim) bool { return verified(c) && (c.opinion == nil || c.opinion.Upheld) }

// outcome is what the scans of all files gave.
type outcome struct {
	claims             []claim
	unanswered, errors int
	cost               llm.Usage
}

func (b *Bench) scanAll(ctx context.Context, what string, key scanKey, options ScanOptions) (*outcome, error) {
	scanner, err := scan.New(options.Packs)
	if err != nil {
		return nil, err
	}
	defer scanner.Close()
	job := b.Job.Part()
	reports, err := each(ctx, b, what, key.files, func(ctx context.Context, file string) (*report.Report, error) {
		input, err := project.Open(filepath.Join(b.Dir, file))
		if err != nil {
			return nil, err
		}
		r := scanner.Scan(ctx, input, options.Scan)
		for i := range r.Contracts {
			c := &r.Contracts[i]
			c.Findings = slices.DeleteFunc(c.Findings, func(f report.Finding) bool { return !key.covers(f.Rule) })
			c.Suspicions = slices.DeleteFunc(c.Suspicions, func(s report.Suspicion) bool { return !key.covers(s.Rule) })
		}
		opinion.Add(ctx, job, r, input, options.Packs, options.Opinion)
		return r, nil
	})
	if err != nil {
		return nil, err
	}
	result := &outcome{cost: job.Worth()}
	for i, r := range reports {
		result.add(key.files[i], r)
	}
	return result, nil
}

func (o *outcome) add(file string, r *report.Report) {
	if r.Error != nil {
		o.errors++
	}
	for _, contract := range r.Contracts {
		add := func(rule string, proved bool, opinion *report.Opinion, functions ...string) {
			if opinion == nil {
				o.unanswered++
			}
			for _, function := range functions {
				o.claims = append(o.claims, claim{violation{file, contract.Name, rule, function}, proved, opinion})
			}
		}
		for _, f := range contract.Findings {
			add(f.Rule, true, f.Opinion, f.Functions...)
		}
		for _, s := range contract.Suspicions {
			add(s.Rule, false, s.Opinion, s.Function)
		}
	}
}

func (o *outcome) score(name string, key scanKey, counts func(claim) bool) Variant {
	var reported []violation
	for _, c := range o.claims {
		if counts(c) {
			reported = append(reported, c.violation)
		}
	}
	variant := Variant{Name: name, Counts: key.compare(reported), Unanswered: o.unanswered, Errors: o.errors, Cost: o.cost}
	if variant.Figures = variant.Counts.Figures(); !key.complete {
		variant.Precision, variant.F1 = 0, 0
	}
	return variant
}

// Markdown writes the score as tables.
func (s *ScanScore) Markdown() string {
	text := fmt.Sprintf("%s on %d files.\n", s.Model, s.Files) + s.table("The verifier, by file, contract, rule and function:", s.Verifier)
	if s.Extraction != nil {
		text += s.table("Extraction, by file, contract and function:", s.Extraction)
	}
	return text
}

func (s *ScanScore) table(title string, variants []Variant) string {
	t, notes := newTable(title, "variant", "true", "missed", "false", "precision", "recall", "F1", "unanswered", "errors", "cost"), ""
	for _, v := range variants {
		var wrong, precision, f1 any = v.False, percent(v.Precision), percent(v.F1)
		if !s.Complete {
			wrong, precision, f1 = "-", "-", "-"
		}
		t.add(v.Name, v.True, v.Missed, wrong, precision, percent(v.Recall), f1, v.Unanswered, v.Errors, v.Cost)
		for _, note := range v.Notes {
			notes += fmt.Sprintf("\n- %s, %s", v.Name, strings.Join(strings.Fields(note), " "))
		}
	}
	return strings.TrimRight(t.String()+notes, "\n") + "\n"
}
