package cli

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"symexplainer/pkg/report/render"
	"symexplainer/pkg/solidity/project"
)

const (
	configName  = "symexplainer.toml"
	ignoreTable = "ignore"
)

// A configuration comes with the code that is scanned, so it may set only flags that cannot
// write a file, run a program or send anything anywhere.
var (
	plainSettings = []string{"allow-undecided", "contract", "fail-on", "standard", "timeout"}
	// pathSettings are relative to the configuration's folder.
	pathSettings = []string{"baseline", "exclude", "rules"}
)

// readConfig sets the flags that neither the command line nor a variable set, and returns the
// reason for each ignored rule. With no path it takes the configuration nearest to the inputs.
func readConfig(cmd *cobra.Command, path string, inputs []string) (ignored map[string]string, err error) {
	if path == "" {
		if path = findConfig(inputs); path == "" {
			return nil, nil
		}
		// Someone who scans a stranger's repository must know that it had a say.
		fmt.Fprintln(cmd.ErrOrStderr(), "note: using the settings in", render.Printable(path))
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var settings map[string]any
	if err := project.DecodeSettings(path, string(text), &settings); err != nil {
		return nil, err
	}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if key == ignoreTable {
			ignored, err = readIgnored(settings[key])
		} else {
			err = applySetting(cmd.Flags(), filepath.Dir(path), key, settings[key])
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return ignored, nil
}

func applySetting(flags *pflag.FlagSet, dir, key string, value any) error {
	isPath := slices.Contains(pathSettings, key)
	if !isPath && !slices.Contains(plainSettings, key) {
		return fmt.Errorf("unknown setting %q; there are %s and [%s]", key, strings.Join(slices.Concat(plainSettings, pathSettings), ", "), ignoreTable)
	}
	flag := flags.Lookup(key)
	if flag.Changed {
		return nil
	}
	values, isList := value.([]any)
	if _, takesList := flag.Value.(pflag.SliceValue); isList && !takesList {
		return fmt.Errorf("%s takes one value", key)
	} else if !isList {
		values = []any{value}
	}
	for _, item := range values {
		text := fmt.Sprint(item)
		if isPath && !filepath.IsAbs(text) {
			text = filepath.Join(dir, text)
		}
		if err := flags.Set(key, text); err != nil {
			return err
		}
	}
	return nil
}

func readIgnored(value any) (map[string]string, error) {
	table, ok := value.(map[string]any)
	if !ok {
		return nil, fmt.Errorf(`[%s] is a table of lines such as "erc20/zero-transfer" = "the reason"`, ignoreTable)
	}
	reasons := map[string]string{}
	for rule, reason := range table {
		if reasons[rule], _ = reason.(string); strings.TrimSpace(reasons[rule]) == "" {
			return nil, fmt.Errorf("[%s] needs a reason for %s", ignoreTable, rule)
		}
	}
	return reasons, nil
}

// findConfig looks in the folder that holds all the inputs, and above it as far as the root of
// its repository. Inputs that are not on the disk count as lying in the working directory.
func findConfig(inputs []string) string {
	var dir string
	for _, input := range inputs {
		if _, err := os.Stat(input); err != nil {
			input = "."
		}
		at := absolute(input)
		if dir == "" {
			dir = at
		}
		for !holds(dir, at) && dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
		}
	}
	for ; ; dir = filepath.Dir(dir) {
		if path := filepath.Join(dir, configName); exists(path) {
			return path
		}
		if exists(filepath.Join(dir, ".git")) || dir == filepath.Dir(dir) {
			return ""
		}
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

func holds(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

func checkPatterns(patterns []string) error {
	for _, pattern := range patterns {
		if strings.Contains(pattern, "**") {
			return fmt.Errorf("--exclude %s: ** is not supported; a folder's path covers all that is below it", pattern)
		}
	}
	return nil
}

// excluded reports whether a file, or a folder above it, matches one of the patterns.
func excluded(patterns []string, file string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		// Only * and ? are special, so that a folder's name may hold brackets.
		pattern = strings.ReplaceAll(absolute(pattern), "[", "[[]")
		for at := absolute(file); at != filepath.Dir(at); at = filepath.Dir(at) {
			if matched, _ := filepath.Match(pattern, at); matched {
				return true
			}
		}
		return false
	})
}
