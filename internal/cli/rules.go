package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"symexplainer/kb"
	"symexplainer/pkg/report/render"
	"symexplainer/pkg/semantic"
)

func newRulesCommand() *cobra.Command {
	return newGroupCommand("rules", "List, explain, check and extract rule packs",
		newRulesListCommand(),
		newRulesExplainCommand(),
		newRulesCheckCommand(),
		newRulesExtractCommand(),
	)
}

// ruleFlags is the --rules flag, which every command that judges contracts takes.
type ruleFlags struct {
	dirs []string
}

func (f *ruleFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.dirs, "rules", nil, "load the rule packs in `DIR` beside the shipped ones (repeatable)")
	cobra.CheckErr(cmd.MarkFlagDirname("rules"))
}

// load returns the shipped packs and the user's.
func (f *ruleFlags) load() ([]*semantic.Pack, error) { return semantic.Load(f.dirs...) }

func (f *ruleFlags) completeStandards(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	packs, _ := f.load() // Completion has no way to show an error.
	return packIDs(packs), cobra.ShellCompDirectiveNoFileComp
}

func (f *ruleFlags) completeRules(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	packs, _ := f.load() // Completion has no way to show an error.
	var completions []string
	for _, rule := range allRules(packs) {
		completions = append(completions, cobra.CompletionWithDesc(rule.ID, rule.Title))
	}
	return completions, cobra.ShellCompDirectiveNoFileComp
}

func packIDs(packs []*semantic.Pack) []string {
	ids := make([]string, len(packs))
	for i, pack := range packs {
		ids[i] = pack.ID
	}
	return ids
}

// allRules returns the packs' rules and traits.
func allRules(packs []*semantic.Pack) []*semantic.Rule {
	var rules []*semantic.Rule
	for _, pack := range packs {
		rules = append(append(rules, pack.Rules...), pack.Traits...)
	}
	return rules
}

func findRule(packs []*semantic.Pack, id string) (*semantic.Rule, error) {
	var similar []string
	for _, rule := range allRules(packs) {
		if rule.ID == id {
			return rule, nil
		}
		if strings.Contains(rule.ID, strings.ToLower(path.Base(id))) {
			similar = append(similar, rule.ID)
		}
	}
	if similar = slices.Compact(similar); len(similar) > 0 && len(similar) <= len(packs)+1 {
		return nil, fmt.Errorf("unknown rule %q; did you mean %s?", id, strings.Join(similar, " or "))
	}
	return nil, fmt.Errorf("unknown rule %q; see `symexplainer rules list`", id)
}

func newRulesListCommand() *cobra.Command {
	var rules ruleFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the rules and the traits",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			packs, err := rules.load()
			if err != nil {
				return err
			}
			if !asJSON {
				return render.Packs(cmd.OutOrStdout(), packs, renderOptions(cmd.OutOrStdout()))
			}
			var list []map[string]string
			for _, rule := range allRules(packs) {
				list = append(list, map[string]string{
					"id": rule.ID, "standard": rule.Pack.ID, "severity": cmp.Or(rule.Severity, "trait"), "level": strings.ToUpper(rule.Level),
					"title": rule.Title, "clause": rule.Clause, "link": rule.Link, "remedy": rule.Remedy,
				})
			}
			encoder := json.NewEncoder(cmd.OutOrStdout())
			encoder.SetIndent("", "  ")
			return encoder.Encode(list)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	rules.add(cmd)
	return cmd
}

func newRulesExplainCommand() *cobra.Command {
	var rules ruleFlags
	var examples render.Examples
	cmd := &cobra.Command{
		Use:               "explain ID",
		Short:             "Explain a rule, with a bad and a good example",
		Example:           "  symexplainer rules explain erc20/zero-transfer",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: rules.completeRules,
		RunE: func(cmd *cobra.Command, args []string) error {
			packs, err := rules.load()
			if err != nil {
				return err
			}
			rule, err := findRule(packs, args[0])
			if err != nil {
				return err
			}
			examples.Bad, examples.Good = rules.example(rule.ID+".bad.sol"), rules.example(rule.ID+".good.sol")
			return render.Rule(cmd.OutOrStdout(), rule, examples, renderOptions(cmd.OutOrStdout()))
		},
	}
	cmd.Flags().BoolVar(&examples.Whole, "whole", false, "show the examples whole, and not only where they differ")
	rules.add(cmd)
	return cmd
}

// example returns a file of the examples folder beside the user's packs or the shipped ones, or
// "" if there is none.
func (f *ruleFlags) example(name string) string {
	folders := []fs.FS{kb.Examples}
	for _, dir := range f.dirs {
		folders = append(folders, os.DirFS(dir))
	}
	for _, folder := range slices.Backward(folders) {
		if text, err := fs.ReadFile(folder, "examples/"+name); err == nil {
			return string(text)
		}
	}
	return ""
}

func newRulesCheckCommand() *cobra.Command {
	var rules ruleFlags
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Parse and type-check rule packs",
		Long:  "Parse and type-check rule packs. A pack may extend a shipped one, one in --rules, or an earlier FILE.",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			known, err := rules.load()
			if err != nil {
				return err
			}
			status := statusClean
			for _, file := range files {
				pack, err := checkPack(file, known)
				if err != nil {
					printError(cmd.ErrOrStderr(), err)
					status = statusError
					continue
				}
				known = slices.Insert(known, 0, pack)
				fmt.Fprintf(cmd.OutOrStdout(), "%s: %s is valid (rules: %d, traits: %d)\n", render.Printable(file), pack.ID, len(pack.Rules), len(pack.Traits))
			}
			return status
		},
	}
	rules.add(cmd)
	return cmd
}

func checkPack(file string, known []*semantic.Pack) (*semantic.Pack, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return semantic.Parse(file, string(text), known)
}
