// Package extract is the language model's part of stage 1: from a standard's text to a checked pack.
package extract

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"symexplainer/internal/llm"
	"symexplainer/kb"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/source"
)

// Options say what to extract, and how.
type Options struct {
	// Name and Spec are the spec's file name and its Markdown.
	Name, Spec string
	// ID is the pack's. If it is empty, [DefaultID] gives it.
	ID string
	// Stages is how many of the three prompts run: rules, misuse patterns, traps. 0 means all.
	Stages int
	// Known are the packs that the new one may extend.
	Known []*semantic.Pack
	// References are correct implementations, on which every rule must hold.
	References []*source.Input
	// Progress, if set, is told of each step.
	Progress func(string)
}

// Result is an extracted pack, and how much of the spec it covers.
type Result struct {
	// Pack's Text is the file to save. It ends with the table of coverage, as comments.
	Pack *semantic.Pack
	// Coverage has every MUST and SHOULD of the spec.
	Coverage []Coverage
	// Notes say what was dropped or left unchecked.
	Notes []string
}

// Standard returns the id of a spec's standard: from the ERC's number, or else the file's name.
func Standard(name, text string) string { return cmp.Or(parseSpec(name, text).id, "spec") }

// DefaultID returns the id that a spec's pack gets. It is never that of a shipped pack, which the
// new one would replace.
func DefaultID(name, text string) string {
	id := Standard(name, text)
	if shipped, _ := semantic.Shipped(); slices.ContainsFunc(shipped, func(p *semantic.Pack) bool { return p.ID == id }) {
		return id + "_extracted"
	}
	return id
}

type extractor struct {
	Options
	job     *llm.Job
	spec    *spec
	solvers *smt.Pool
	// header is the pack without its rules, and base is that as a pack.
	header, interfaceRules string
	base                   *semantic.Pack
	// reasons says, by sentence, why there is no rule.
	reasons map[int]string
	notes   []string
}

// Run extracts a pack. The job's cache keeps each accepted answer, so a run that was cut short
// goes on from there.
func Run(ctx context.Context, job *llm.Job, options Options) (*Result, error) {
	e, err := newExtractor(job, options)
	if err != nil {
		return nil, err
	}
	defer e.solvers.Close()

	e.Progress("reading the interface")
	if err := e.declare(ctx); err != nil {
		return nil, fmt.Errorf("reading the interface: %w", err)
	}
	var requirements []*requirement
	sections := e.spec.sections()
	for i, section := range sections {
		e.Progress(fmt.Sprintf("reading section %d of %d", i+1, len(sections)))
		found, err := e.readSection(ctx, section)
		if err != nil {
			return nil, err
		}
		requirements = append(requirements, found...)
	}
	e.name(requirements)

	e.Progress(fmt.Sprintf("writing and checking %d rules", len(requirements)))
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(job.Parallel())
	for _, r := range requirements {
		group.Go(func() error { return e.translate(groupCtx, r) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return e.assemble(requirements)
}

func newExtractor(job *llm.Job, options Options) (e *extractor, err error) {
	text := strings.ToValidUTF8(strings.TrimPrefix(options.Spec, source.ByteOrderMark), "\uFFFD")
	switch {
	case len(options.Spec) > MaxSpecBytes:
		return nil, fmt.Errorf("%s is larger than %d bytes", options.Name, MaxSpecBytes)
	case strings.Contains(text, "\x00"):
		return nil, fmt.Errorf("%s is not text", options.Name)
	case options.Stages < 0 || options.Stages > 3:
		return nil, errors.New("the stages must be 1, 2 or 3")
	}
	e = &extractor{Options: options, job: job, spec: parseSpec(options.Name, text), reasons: map[int]string{}}
	e.ID, e.Stages = cmp.Or(e.ID, DefaultID(options.Name, text)), cmp.Or(e.Stages, 3)
	if e.Progress == nil {
		e.Progress = func(string) {}
	}
	if pack, err := semantic.Parse("id", "standard "+e.ID+` ""`, nil); err != nil || pack.ID != e.ID {
		return nil, fmt.Errorf("%q cannot be a pack's id: use letters, digits and _", e.ID)
	}
	if e.spec.sections() == nil {
		return nil, fmt.Errorf("%s has no MUST, no SHOULD and no code", options.Name)
	}
	if err := checkReferences(e.References); err != nil {
		return nil, err
	}
	e.solvers, err = smt.NewPool()
	return e, err
}

// made records all that a pack came from.
func (e *extractor) made() string {
	prompts := sha256.New()
	for _, name := range []string{"declarations", "rules", "misuses", "traps", "translate"} {
		fmt.Fprintln(prompts, kb.Prompt("extract-"+name))
	}
	checked := "It was not checked on an implementation."
	if len(e.References) > 0 {
		checked = "No rule was found broken in the reference implementation."
	}
	return fmt.Sprintf("Extracted by the model %s in %d of 3 stages, with the prompts of SHA-256 %x, from the spec of SHA-256 %x. %s",
		e.job.Model(), e.Stages, prompts.Sum(nil), sha256.Sum256([]byte(e.Spec)), checked)
}

func (e *extractor) assemble(requirements []*requirement) (*Result, error) {
	text, covering := e.header+e.interfaceRules, map[int][]string{}
	for _, r := range requirements {
		text += r.text
		for _, number := range r.Sentences {
			if r.text == "" {
				e.reasons[number] = r.note
			} else if !slices.Contains(covering[number], r.id) {
				covering[number] = append(covering[number], r.id)
			}
		}
		if r.note != "" {
			e.notes = append(e.notes, r.id+": "+r.note)
		}
	}
	result := &Result{Notes: e.notes}
	for _, s := range e.spec.sentences {
		if s.level == "" {
			continue
		}
		row := Coverage{Line: s.line, Level: s.level, Sentence: s.text, Rules: covering[s.number]}
		if row.Rules == nil {
			row.Reason = cmp.Or(oneLine(e.reasons[s.number]), "the model gave no rule and no reason")
		}
		result.Coverage = append(result.Coverage, row)
	}
	text += "\n# " + strings.ReplaceAll(strings.TrimSpace(Table(result.Coverage)), "\n", "\n# ") + "\n"
	var err error
	result.Pack, err = semantic.Parse(e.ID+".rules", text, e.Known)
	return result, err
}

// Coverage is a normative sentence, with the rules that cover it or why none does.
type Coverage struct {
	// Line is where the sentence's paragraph starts.
	Line            int
	Level, Sentence string
	Rules           []string
	Reason          string
}

// Table writes coverage in Markdown.
func Table(rows []Coverage) string {
	var table strings.Builder
	table.WriteString("| line | level | sentence | covered by |\n| --- | --- | --- | --- |\n")
	cell := strings.NewReplacer("|", `\|`).Replace
	for _, row := range rows {
		fmt.Fprintf(&table, "| %d | %s | %s | %s |\n", row.Line, row.Level, cell(row.Sentence), cell(cmp.Or(strings.Join(row.Rules, ", "), "none: "+row.Reason)))
	}
	return table.String()
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
