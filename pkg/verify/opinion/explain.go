package opinion

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"symexplainer/internal/llm"
	"symexplainer/kb"
	"symexplainer/pkg/report"
	"symexplainer/pkg/verify/fix"
)

const maxProseBytes = 2000

type explanation struct {
	Story  string        `json:"story"`
	Remedy string        `json:"remedy"`
	Patch  []replacement `json:"patch"`
}

type replacement struct {
	File      string `json:"file"`
	FirstLine int    `json:"first_line"`
	LastLine  int    `json:"last_line"`
	Text      string `json:"text"`
}

// explain sets the finding's narrative, and returns the model's patch.
func (a *adviser) explain(ctx context.Context, brief *brief, finding *report.Finding) ([]replacement, error) {
	question := llm.Question{Name: "explanation", System: kb.Prompt("explanation"), Turns: []string{brief.text}}
	answer, err := llm.Ask(ctx, a.job, question, func(e *explanation) error {
		return cmp.Or(checkProse(e.Story), checkProse(e.Remedy), brief.checkStory(e.Story), brief.checkLines(e.Story), brief.checkLines(e.Remedy))
	})
	if err == nil {
		finding.Narrative = &report.Narrative{Story: answer.Story, Remedy: answer.Remedy, Model: a.job.Model()}
	}
	return answer.Patch, err
}

// tryPatch makes a patch the finding's fix if it passes the check, and the finding's own does not.
func (a *adviser) tryPatch(ctx context.Context, brief *brief, finding *report.Finding, patch []replacement) error {
	if len(patch) == 0 || a.checker.Scan == nil {
		return nil
	}
	if own := finding.Fix; own != nil && !own.Checked && own.Rejected == "" {
		a.checker.Check(ctx, finding, own)
	}
	if finding.Fix != nil && finding.Fix.Checked {
		return nil
	}
	changes, err := a.changes(brief, patch)
	if err != nil {
		return err
	}
	made, err := fix.New(fmt.Sprintf("a patch by the model %s; read it before you apply it", a.job.Model()), changes...)
	if err != nil {
		return err
	}
	if a.checker.Check(ctx, finding, made); !made.Checked {
		return errors.New(made.Rejected)
	}
	finding.Fix = made
	return nil
}

func (a *adviser) changes(brief *brief, patch []replacement) (changes []fix.Change, err error) {
	for _, change := range patch {
		unit, err := a.sources.Named(change.File)
		if err != nil {
			return nil, err
		}
		span, err := unit.Span(change.FirstLine, change.LastLine)
		if err != nil {
			return nil, err
		}
		if !brief.code.shows(unit, change.FirstLine) || !brief.code.shows(unit, change.LastLine) {
			return nil, errors.New("it changes code that the model was not shown")
		}
		// The model saw no indentation, so its lines take that of the first one that they replace.
		ending := "\n"
		if strings.Contains(unit.Text, "\r\n") {
			ending = "\r\n"
		}
		indent := unit.Text[unit.LineStart(change.FirstLine):span.Start]
		text := strings.NewReplacer("\r", "", "\n", ending+indent).Replace(strings.TrimSpace(change.Text))
		changes = append(changes, fix.Change{Span: span, Text: text})
	}
	return changes, nil
}

func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

var (
	linePattern   = pattern(`(?i)(?:\blines? |\.sol:)(\d+)(?: ?(?:-|–|to|and) ?(\d+))?`)
	numberPattern = pattern(`\b(?:0x[0-9a-fA-F]+|\d{1,3}(?:,\d{3})+\b|\d+)`)
	callPattern   = pattern(`\b([A-Za-z_]\w*)\(([^()]*)\)`)
)

func checkProse(text string) error {
	switch {
	case strings.TrimSpace(text) == "":
		return errors.New("a text is empty")
	case len(text) > maxProseBytes:
		return fmt.Errorf("a text is longer than %d characters", maxProseBytes)
	case strings.Contains(text, "://") || strings.Contains(text, "www."):
		return errors.New("a text has a link")
	}
	return nil
}

// checkLines refuses a line that the model was not shown.
func (b *brief) checkLines(text string) error {
	for _, match := range linePattern().FindAllStringSubmatch(text, -1) {
		for _, digits := range slices.DeleteFunc(match[1:], func(s string) bool { return s == "" }) {
			line, _ := strconv.Atoi(digits) // Too large a number is no line either.
			shown := slices.Contains(b.lines, line)
			for unit := range b.code.lines {
				shown = shown || b.code.shows(unit, line)
			}
			if !shown {
				return fmt.Errorf("line %s is not on the proof's path", digits)
			}
		}
	}
	return nil
}

// checkStory refuses values and calls that are not the proof's. A constant may also come from code
// that the story quotes.
func (b *brief) checkStory(story string) error {
	code := b.code.String()
	numbers := func(text string) []string {
		found := numberPattern().FindAllString(strings.ToLower(linePattern().ReplaceAllString(text, "")), -1)
		for i := range found {
			found[i] = strings.ReplaceAll(found[i], ",", "")
		}
		return found
	}
	prose := strings.Split(story, "`")
	for i := 1; i < len(prose); i += 2 {
		if strings.Contains(code, prose[i]) {
			prose[i] = ""
		}
	}
	known := append(numbers(b.facts), "0")
	for _, number := range numbers(strings.Join(prose, " ")) {
		if !slices.Contains(known, number) {
			return fmt.Errorf("the value %s is not in the proof", number)
		}
	}
	for _, match := range callPattern().FindAllStringSubmatch(story, -1) {
		whole, name := match[0], match[1]
		switch {
		case strings.Contains(code, whole) || strings.Contains(b.facts, whole):
		case b.calls[name] == nil && !regexp.MustCompile(`\b`+name+`\b`).MatchString(code+b.facts):
			return fmt.Errorf("%s is neither in the proof nor in its code", name)
		case b.calls[name] != nil && !slices.ContainsFunc(b.calls[name], func(args []string) bool { return b.agrees(match[2], args) }):
			return fmt.Errorf("the proof has no call %s", whole)
		}
	}
	return nil
}

// agrees reports whether each value among some written arguments is the real one in its place.
// Other words, such as a parameter's name, claim nothing.
func (b *brief) agrees(written string, args []string) bool {
	if strings.Contains(written, "[") {
		return true
	}
	for i, word := range strings.Split(written, ",") {
		word = strings.ToLower(strings.TrimSpace(word))
		isValue := word == "true" || word == "false" || word != "" && numberPattern().FindString(word) == word
		for _, name := range b.proof.Names {
			isValue = isValue || word == strings.ToLower(name)
		}
		if isValue && (i >= len(args) || strings.ToLower(args[i]) != b.name(word)) {
			return false
		}
	}
	return true
}
