package extract

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"symexplainer/internal/llm"
	"symexplainer/kb"
	"symexplainer/pkg/semantic"
)

const knowledgeEntries = 6

// statedRule is a rule in words, as the first prompt gives it.
type statedRule struct {
	Sentences []int  `json:"sentences"`
	Name      string `json:"name"`
	Clause    string `json:"clause"`
	Title     string `json:"title"`
	Level     string `json:"level" enum:"must,should"`
	Severity  string `json:"severity" enum:"low,medium,high"`
}

// requirement is a rule on its way into the pack.
type requirement struct {
	statedRule
	id string
	// guidance is its misuse and trap statements.
	guidance string
	// text is the checked rule, or empty. note says why it is empty, or what is unchecked in it.
	text, note string
}

type statedRules struct {
	Rules  []statedRule `json:"rules"`
	Others []struct {
		Sentence int    `json:"sentence"`
		Reason   string `json:"reason"`
	} `json:"others"`
}

// readSection runs the three prompts. Only an error that halts the job is returned.
func (e *extractor) readSection(ctx context.Context, section section) ([]*requirement, error) {
	prompt := llm.Fence("standard", section.String())
	found, err := e.askRules(ctx, section, prompt)
	if missed := e.unaccounted(section, found); err == nil && missed != nil {
		var more []*requirement
		more, err = e.askRules(ctx, section, fmt.Sprintf("%s\nThe rest is done. Answer only for the sentences %v.", prompt, missed))
		found = append(found, more...)
	}
	if llm.Halts(err) {
		return nil, err
	}
	for _, number := range e.unaccounted(section, found) {
		if err != nil {
			e.reasons[number] = err.Error()
		}
	}

	var list strings.Builder
	for i, r := range found {
		fmt.Fprintf(&list, "%d. %s\n", i, oneLine(r.Clause))
	}
	prompt = fmt.Sprintf("Declarations:\n%s\nBackground:\n%s\n%s", declare(e.base.Visible), kb.Relevant(list.String(), knowledgeEntries), llm.Fence("rules", list.String()))
	for _, stage := range []func(context.Context, string, []*requirement) error{e.askMisuses, e.askTraps}[:e.Stages-1] {
		if found == nil {
			break
		}
		if err := stage(ctx, prompt, found); llm.Halts(err) {
			return nil, err
		} else if err != nil {
			e.notes = append(e.notes, fmt.Sprintf("the rules from line %d on lack misuse patterns or traps: %v", section[0].line, err))
		}
	}
	return found, nil
}

func (e *extractor) askRules(ctx context.Context, section section, prompt string) (found []*requirement, err error) {
	question := llm.Question{Name: "rules", System: kb.Prompt("extract-rules"), Turns: []string{prompt}}
	answer, err := llm.Ask(ctx, e.job, question, func(a *statedRules) error {
		for _, rule := range a.Rules {
			if oneLine(rule.Title) == "" || oneLine(rule.Clause) == "" {
				return errors.New("each rule needs a title and a clause")
			}
			if len(rule.Sentences) == 0 || slices.ContainsFunc(rule.Sentences, func(n int) bool { return !section.has(n) }) {
				return fmt.Errorf("the rule %.40q must point to sentences of this text, by their numbers", rule.Name)
			}
		}
		return nil
	})
	for _, rule := range answer.Rules {
		found = append(found, &requirement{statedRule: rule})
	}
	for _, other := range answer.Others {
		if section.has(other.Sentence) {
			e.reasons[other.Sentence] = other.Reason
		}
	}
	return found, err
}

// unaccounted lists the normative sentences that have neither a rule nor a reason.
func (e *extractor) unaccounted(section section, found []*requirement) (numbers []int) {
	for _, s := range section {
		if s.level != "" && e.reasons[s.number] == "" && !slices.ContainsFunc(found, func(r *requirement) bool { return slices.Contains(r.Sentences, s.number) }) {
			numbers = append(numbers, s.number)
		}
	}
	return numbers
}

func (e *extractor) askMisuses(ctx context.Context, prompt string, found []*requirement) error {
	answer, err := llm.Ask[struct {
		Misuses []struct {
			Rule  int      `json:"rule"`
			Text  string   `json:"text"`
			After []string `json:"after"`
		} `json:"misuses"`
	}](ctx, e.job, llm.Question{Name: "misuses", System: kb.Prompt("extract-misuses"), Turns: []string{prompt}}, nil)
	for _, misuse := range answer.Misuses {
		after := slices.DeleteFunc(misuse.After, func(name string) bool {
			return !slices.ContainsFunc(e.base.Visible, func(d *semantic.Decl) bool { return d.Name == name && d.Kind == semantic.Function })
		})
		guide(found, misuse.Rule, "misuse", misuse.Text, "after", strings.Join(after, ", "))
	}
	return err
}

func (e *extractor) askTraps(ctx context.Context, prompt string, found []*requirement) error {
	answer, err := llm.Ask[struct {
		Traps []struct {
			Rule  int    `json:"rule"`
			Text  string `json:"text"`
			Watch string `json:"watch" enum:"none,overflow,aliasing,outside"`
		} `json:"traps"`
	}](ctx, e.job, llm.Question{Name: "traps", System: kb.Prompt("extract-traps"), Turns: []string{prompt}}, nil)
	for _, trap := range answer.Traps {
		guide(found, trap.Rule, "trap", trap.Text, "watch", strings.TrimPrefix(trap.Watch, "none"))
	}
	return err
}

// guide adds a statement to a requirement. Guidance only orders a search, so what points nowhere is dropped.
func guide(found []*requirement, index int, keyword, text, option, value string) {
	if index < 0 || index >= len(found) {
		return
	}
	if value != "" {
		value = " " + option + " " + value
	}
	found[index].guidance += "  " + keyword + " " + semantic.Quote(text) + value + "\n"
}

// name gives each requirement an id of its own.
func (e *extractor) name(requirements []*requirement) {
	separators := regexp.MustCompile(`[^a-z0-9]+`)
	taken := map[string]bool{"": true, "interface": true, "optional-interface": true}
	for _, r := range requirements {
		stem := strings.Trim(fmt.Sprintf("%.40s", separators.ReplaceAllString(strings.ToLower(r.Name), "-")), "-")
		name := stem
		for n := 2; taken[name]; n++ {
			name = strings.TrimPrefix(fmt.Sprintf("%s-%d", stem, n), "-")
		}
		taken[name], r.id = true, e.ID+"/"+name
	}
}
