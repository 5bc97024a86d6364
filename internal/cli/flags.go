package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const otherVariables = "symexplainer_other_variables"

// alsoFromVariable lets a conventional variable, such as DATABASE_URL, set a flag. The flag's own
// SYMEXPLAINER_* variable wins.
func alsoFromVariable(flags *pflag.FlagSet, flag, variable string) {
	cobra.CheckErr(flags.SetAnnotation(flag, otherVariables, []string{variable}))
}

// readEnvironment sets each flag that the command line left out from its variable.
func readEnvironment(flags *pflag.FlagSet) error {
	var failures []error
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed || flag.Name == "help" || flag.Name == "version" {
			return
		}
		own := "SYMEXPLAINER_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		for _, variable := range append([]string{own}, flag.Annotations[otherVariables]...) {
			if value := os.Getenv(variable); value != "" {
				if err := flags.Set(flag.Name, value); err != nil {
					failures = append(failures, fmt.Errorf("%s: %w", variable, err))
				}
				return
			}
		}
	})
	return errors.Join(failures...)
}

// choice is a flag value that takes one of a few words.
type choice[T ~string] struct {
	value   *T
	options []T
}

// addChoice adds a flag that takes one of options, which the help and shell completion list.
// The default is what value holds.
func addChoice[T ~string](cmd *cobra.Command, value *T, name string, options []T, usage string) {
	flag := choice[T]{value, options}
	cmd.Flags().Var(flag, name, usage+": "+strings.Join(flag.words(), ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(flag.words(), cobra.ShellCompDirectiveNoFileComp)))
}

func (c choice[T]) String() string { return string(*c.value) }

func (c choice[T]) Type() string { return "string" }

func (c choice[T]) Set(word string) error {
	if !slices.Contains(c.options, T(word)) {
		return fmt.Errorf("choose one of %s", strings.Join(c.words(), ", "))
	}
	*c.value = T(word)
	return nil
}

func (c choice[T]) words() []string {
	words := make([]string, len(c.options))
	for i, option := range c.options {
		words[i] = string(option)
	}
	return words
}
