// Package suppress marks the findings that a user has accepted. They stay in the report, and no
// longer count for the exit status.
package suppress

import (
	"fmt"
	"slices"
	"strings"

	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/parser"
	"symexplainer/pkg/solidity/source"
)

const marker = "symexplainer:ignore"

// directive is one rule of one comment.
type directive struct {
	comment      source.Span
	rule, reason string
	// line is the line of code that the comment stands on or before.
	line int
}

// ByComments applies an input's "// symexplainer:ignore RULE reason" comments. One covers the
// findings on its line of code, or, on a contract's first line, all of that contract's.
//
// A comment without a reason is an error, and one that covers nothing gets a note. Comments in a
// dependency, an upload or a chain's source do nothing: their author may be hiding something.
func ByComments(input *source.Input, r *report.Report) {
	if !input.Local || r.Error != nil {
		return
	}
	files := slices.Clone(input.Roots)
	for _, contract := range r.Contracts {
		for _, finding := range contract.Findings {
			files = append(files, finding.Location.Span.File)
		}
	}
	seen := map[*source.File]bool{nil: true}
	for i, file := range files {
		if seen[file] || file.Role == source.Dependency {
			continue
		}
		seen[file] = true
		directives, failures := read(file)
		r.FileErrors = append(r.FileErrors, failures...)
		for _, d := range directives {
			// An imported file's comments may be meant for tokens that are not in this input.
			if isRoot := i < len(input.Roots); !d.apply(r) && isRoot {
				r.Notes = append(r.Notes, fmt.Sprintf("%s:%d: `%s %s` matches no finding", file.Path, d.comment.Line(), marker, d.rule))
			}
		}
	}
}

func (d *directive) apply(r *report.Report) (matched bool) {
	covers := func(at report.Location) bool { return at.Span.File == d.comment.File && at.Line == d.line }
	each(r, func(contract *report.Contract, finding *report.Finding) {
		if finding.Rule == d.rule && (covers(finding.Location) || covers(contract.Location)) {
			finding.Suppressed, matched = &report.Suppression{By: "comment", Reason: d.reason}, true
		}
	})
	return matched
}

func read(file *source.File) (directives []directive, failures []report.Error) {
	if !strings.Contains(file.Text, marker) {
		return nil, nil
	}
	comments := parser.Comments(file)
	lines := codeLines(file, comments)
	for i, comment := range comments {
		words := strings.Fields(strings.TrimLeft(strings.TrimSuffix(comment.Text(), "*/"), "/*"))
		if len(words) == 0 || words[0] != marker {
			continue
		}
		if len(words) < 3 || !strings.Contains(words[1], "/") || strings.HasSuffix(words[1], ",") {
			failures = append(failures, report.Describe(source.Errorf(source.Invalid, comment,
				"a suppression needs a rule and a reason, as in `// %s erc20/zero-transfer dust is refused on purpose`", marker)))
			continue
		}
		reason := strings.ToValidUTF8(strings.Join(words[2:], " "), "\uFFFD")
		for rule := range strings.SplitSeq(words[1], ",") {
			directives = append(directives, directive{comment: comment, rule: rule, reason: reason, line: lines[i]})
		}
	}
	return directives, failures
}

// codeLines returns, for each comment, the line of the code before it on its own line, or else of
// the next code.
func codeLines(file *source.File, comments []source.Span) []int {
	const blank = " \t\r\n\f" + source.ByteOrderMark
	lines := make([]int, len(comments))
	lineOf := func(offset int) int { return source.Span{File: file, Start: int32(offset)}.Line() }
	waiting, lastCodeLine, start := 0, 0, 0
	for i := 0; i <= len(comments); i++ {
		end := len(file.Text)
		if i < len(comments) {
			end = int(comments[i].Start)
		}
		if code := strings.TrimLeft(file.Text[start:end], blank); code != "" {
			first := end - len(code)
			for line := lineOf(first); waiting < i; waiting++ {
				lines[waiting] = line
			}
			lastCodeLine = lineOf(first + len(strings.TrimRight(code, blank)))
		}
		if i < len(comments) {
			if start = int(comments[i].End); comments[i].Line() == lastCodeLine {
				lines[i], waiting = lastCodeLine, i+1
			}
		}
	}
	return lines
}

// ByRules accepts every finding of some rules, each with its reason.
func ByRules(reasons map[string]string, r *report.Report) {
	each(r, func(_ *report.Contract, finding *report.Finding) {
		if reason, ok := reasons[finding.Rule]; ok && finding.Suppressed == nil {
			finding.Suppressed = &report.Suppression{By: "setting", Reason: reason}
		}
	})
}

func each(r *report.Report, visit func(*report.Contract, *report.Finding)) {
	for i := range r.Contracts {
		for j := range r.Contracts[i].Findings {
			visit(&r.Contracts[i], &r.Contracts[i].Findings[j])
		}
	}
}
