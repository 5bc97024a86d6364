package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"symexplainer/pkg/report/render"
	"symexplainer/pkg/semantic/extract"
	"symexplainer/pkg/solidity/project"
	"symexplainer/pkg/solidity/source"
)

type extractCommand struct {
	options    extract.Options
	model      llmFlags
	rules      ruleFlags
	references []string
	out        string
	force      bool
}

func newRulesExtractCommand() *cobra.Command {
	e := &extractCommand{}
	cmd := &cobra.Command{
		Use:   "extract SPEC.md",
		Short: "Have a language model turn a standard's text into a checked rule pack",
		Long: `Have a language model turn a standard's text into a checked rule pack, and print which rule
covers each MUST and SHOULD. A run that was cut short goes on where it stopped.

The exit status is 2 for an error, 3 if the pack has only interface rules, and otherwise 0.`,
		Example: `  symexplainer rules extract --llm-model NAME --reference Good.sol erc-5192.md
  symexplainer scan --rules rules Token.sol`,
		Args: cobra.ExactArgs(1),
		RunE: e.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&e.out, "out", "rules", "save the pack in `DIR`")
	flags.BoolVar(&e.force, "force", false, "replace a pack that is already there")
	flags.StringVar(&e.options.ID, "id", "", "the pack's `ID` (default: from the spec)")
	flags.IntVar(&e.options.Stages, "stages", 3, "run the first `N` prompts of: rules, misuse patterns, traps")
	flags.StringArrayVar(&e.references, "reference", nil, "check each rule on the correct implementation in `FILE` (repeatable)")
	e.rules.add(cmd)
	e.model.add(cmd)
	e.model.addCache(cmd)
	return cmd
}

func (e *extractCommand) run(cmd *cobra.Command, args []string) error {
	job, err := e.model.job()
	if err != nil {
		return err
	}
	path, err := e.setUp(args[0])
	if err != nil {
		return err
	}
	say := func(text string) { fmt.Fprintln(cmd.ErrOrStderr(), render.Printable(text)) }
	e.options.Progress = say
	result, err := extract.Run(cmd.Context(), job, e.options)
	e.model.tellSpending(cmd, job)
	if err != nil {
		return err
	}
	if err := os.WriteFile(path, []byte(result.Pack.Text), 0o644); err != nil {
		return err
	}
	for _, note := range result.Notes {
		say("note: " + note)
	}
	say(fmt.Sprintf("wrote %s (rules: %d); read it before you rely on it", path, len(result.Pack.Rules)))
	if _, err := io.WriteString(cmd.OutOrStdout(), render.Printable(extract.Table(result.Coverage))); err != nil {
		return err
	}
	if last := result.Pack.Rules[len(result.Pack.Rules)-1]; last.Cases == nil {
		return statusUndecided
	}
	return nil
}

// setUp finds all that can go wrong before a model is paid, and returns the pack's path.
func (e *extractCommand) setUp(spec string) (path string, err error) {
	if e.options.Stages == 0 {
		return "", errors.New("the stages must be 1, 2 or 3")
	}
	e.options.Name = spec
	if e.options.Spec, err = readSpec(spec); err != nil {
		return "", err
	}
	if e.options.Known, err = e.rules.load(); err != nil {
		return "", err
	}
	if e.options.References, err = openAll(e.references); err != nil {
		return "", err
	}
	if e.options.ID == "" {
		e.options.ID = extract.DefaultID(spec, e.options.Spec)
	}
	path = filepath.Join(e.out, e.options.ID+".rules")
	if exists(path) && !e.force {
		return "", fmt.Errorf("%s is already there; pass --force to replace it", path)
	}
	return path, os.MkdirAll(e.out, 0o755)
}

// readSpec reads one byte past the limit, for extraction to refuse.
func readSpec(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, extract.MaxSpecBytes+1))
	return string(text), err
}

func openAll(names []string) (inputs []*source.Input, err error) {
	for _, name := range names {
		input, err := project.Open(name)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, input)
	}
	return inputs, nil
}
