package kb_test

//go:generate go test . -run TestRulesPage -update

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"symexplainer/pkg/semantic"
)

var update = flag.Bool("update", false, "rewrite the tables of docs/rules.md")

func TestRulesPageListsThePacks(t *testing.T) {
	const path, marker = "../docs/rules.md", "<!-- `go generate ./kb` writes the rest of this page from kb/rules. -->\n"
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	prose, got, found := strings.Cut(string(page), marker)
	require.True(t, found)

	packs, err := semantic.Shipped()
	require.NoError(t, err)
	var want strings.Builder
	for _, pack := range packs {
		writeTables(&want, pack)
	}
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(prose+marker+want.String()), 0o644))
		return
	}
	require.Equal(t, want.String(), got, "run go generate ./kb")
}

func writeTables(page *strings.Builder, pack *semantic.Pack) {
	row := func(cells ...string) {
		for _, cell := range cells {
			fmt.Fprintf(page, "| %s ", strings.ReplaceAll(cell, "|", `\|`))
		}
		page.WriteString("|\n")
	}
	fmt.Fprintf(page, "\n## %s\n", pack.Title)
	if len(pack.Rules) > 0 {
		page.WriteString("\n| rule | severity | functions | the fault | the standard |\n| --- | --- | --- | --- | --- |\n")
	}
	for _, rule := range pack.Rules {
		clause := fmt.Sprintf("[%s](%s): %s", strings.ToUpper(rule.Level), rule.Link, rule.Clause)
		row("`"+rule.ID+"`", rule.Severity, covered(rule), rule.Title, clause)
	}
	if len(pack.Traits) > 0 {
		page.WriteString("\n| trait | what it means |\n| --- | --- |\n")
	}
	for _, trait := range pack.Traits {
		row("`"+trait.ID+"`", trait.Title)
	}
}

// covered names the functions and events that a rule is about.
func covered(rule *semantic.Rule) string {
	var names []string
	add := func(name string) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, decl := range rule.Declares {
		add(decl.Name)
	}
	for _, c := range rule.Cases {
		switch {
		case len(c.On) > 0:
		case len(rule.Cases) == 1 && len(c.Except) > 0:
			return "any but " + strings.Join(c.Except, ", ")
		case slices.Contains(c.Except, "constructor"):
			return "any but constructor"
		default:
			return "any"
		}
		for _, target := range c.On {
			add(target.Decl.Name)
		}
	}
	return strings.Join(names, ", ")
}
