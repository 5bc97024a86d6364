package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"symexplainer/internal/llm"
	"symexplainer/internal/llm/listing"
	"symexplainer/kb"
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/source"
)

// maxClassifiedBytes is about 80,000 tokens.
const maxClassifiedBytes = 256 << 10

// Classification is a model's answer for one file.
type Classification struct {
	File       string `json:"file"`
	Vulnerable bool   `json:"vulnerable"`
	SWC        string `json:"swc,omitempty"`
	Line       int    `json:"line,omitempty"`
	Reason     string `json:"reason"`
}

type classAnswer struct {
	Reason     string `json:"reason"`
	Vulnerable bool   `json:"vulnerable"`
	SWC        string `json:"swc"`
	Line       int    `json:"line"`
}

func (r *reviewer) classify(ctx context.Context, input *source.Input) error {
	failure := errors.New("the input has no file to classify")
	for _, file := range input.Roots {
		if file.Role != source.Own || r.options.Allow != nil && !r.options.Allow(file) {
			continue
		}
		if err := r.classifyFile(ctx, listing.NewUnit(file)); err != nil {
			failure = err
			r.skip(file.Path, err)
		}
	}
	if r.result.Files == nil {
		return failure
	}
	return nil
}

// classifyFile sends neither the file's name nor its comments, which may give the answer away or
// dictate it.
func (r *reviewer) classifyFile(ctx context.Context, unit *listing.Unit) error {
	var code strings.Builder
	for line := range unit.LineCount() {
		code.WriteString(listing.Numbered(unit.Code, line+1))
	}
	switch {
	case code.Len() == 0 || strings.Contains(unit.Text, "\x00"):
		return errors.New("the file holds no Solidity code")
	case code.Len() > maxClassifiedBytes:
		return fmt.Errorf("the file has more than %d bytes of code; audit it instead", maxClassifiedBytes)
	}
	classes := kb.Entries("swc")
	var ids []string
	for _, class := range classes {
		ids = append(ids, class.Title)
	}
	question := llm.Question{
		Name: "classification", System: kb.Prompt("classify") + "\n\n" + kb.List(classes),
		Turns: []string{llm.Fence("code", code.String())}, Strategy: cmp.Or(r.options.Strategy, llm.ChainOfThought),
		Choices: map[string][]string{"swc": append(ids, "none")},
	}
	var span source.Span
	answer, err := llm.Ask(ctx, r.job, question, func(a *classAnswer) (err error) {
		if !a.Vulnerable {
			return nil
		}
		if !slices.Contains(ids, a.SWC) {
			return fmt.Errorf("%.40q is not one of the classes, such as \"SWC-107\"", a.SWC)
		}
		if span, err = unit.Span(a.Line, a.Line); err != nil || listing.Numbered(unit.Code, a.Line) == "" {
			return fmt.Errorf("the code has no line %d", a.Line)
		}
		return nil
	})
	if err != nil {
		return err
	}
	verdict := Classification{File: unit.Path, Vulnerable: answer.Vulnerable, Reason: answer.Reason}
	if answer.Vulnerable {
		verdict.SWC, verdict.Line = answer.SWC, answer.Line
		finding := Finding{SWC: answer.SWC, Scenario: answer.Reason}
		finding.RootCause, _, _ = strings.Cut(classes[slices.Index(ids, answer.SWC)].Text, ". ")
		finding.Contract, finding.Function = names(unit.Enclosing(answer.Line))
		r.result.Findings = append(r.result.Findings, finding.placed(span))
	}
	r.result.Files = append(r.result.Files, verdict)
	return nil
}

func names(contract *ast.Contract, member ast.Decl) (contractName, memberName string) {
	if contract != nil {
		contractName = contract.Name.Name
	}
	switch m := member.(type) {
	case *ast.Function:
		memberName = m.Name.Name
	case *ast.Variable:
		memberName = m.Identifier()
	}
	return contractName, memberName
}
