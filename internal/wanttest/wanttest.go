// Package wanttest checks a scan against the comments of the Solidity file that was scanned.
//
//	// want RULE function...            a finding on this line, for exactly these functions
//	// want undecided RULE function...  these checks are undecided
//	// want trait ID...                 the token has these traits
//	// want traits exactly              and it has no others
//
// A line may hold several, each with its own "//". Any finding or undecided check that is not
// stated fails the test, and so does a file with no token.
package wanttest

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"symexplainer/pkg/report"
	"symexplainer/pkg/scan"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/project"
)

// Scanner returns a scanner with the shipped packs, which is closed when the test ends.
func Scanner(t testing.TB) *scan.Scanner {
	t.Helper()
	packs, err := semantic.Shipped()
	require.NoError(t, err)
	scanner, err := scan.New(packs)
	require.NoError(t, err)
	t.Cleanup(scanner.Close)
	return scanner
}

// Dir checks each .sol file under dir in a parallel subtest, named by its path there.
func Dir(t *testing.T, dir string) {
	t.Helper()
	scanner, names := Scanner(t), Files(t, dir)
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			File(t, scanner, filepath.Join(dir, name))
		})
	}
}

// Files lists the .sol files under dir, relative to it. There must be some.
func Files(t testing.TB, dir string) []string {
	t.Helper()
	var names []string
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if filepath.Ext(name) == ".sol" {
			names = append(names, name)
		}
		return err
	}))
	require.NotEmpty(t, names)
	return names
}

// File scans one file with its imports, checks the report against the file's comments, and returns it.
func File(t testing.TB, scanner *scan.Scanner, path string) *report.Report {
	t.Helper()
	input, err := project.Open(path)
	require.NoError(t, err)
	result := scanner.Scan(t.Context(), input, scan.Options{})
	for _, difference := range Differences(input.Roots[0].Text, result) {
		t.Errorf("%s: %s", path, difference)
	}
	return result
}

// Differences says where a report departs from what the comments in text want.
func Differences(text string, result *report.Report) []string {
	if result.Error != nil {
		return []string{fmt.Sprintf("not scanned: %s: %s", result.Error.Code, result.Error.Message)}
	}
	if len(result.Contracts) == 0 {
		return []string{"no token was found"}
	}
	wanted, allTraits, differences := parse(text)
	got := facts(result)
	for _, f := range wanted {
		if _, found := got[f]; !found {
			differences = append(differences, "missing: "+f.String())
		}
	}
	for f, detail := range got {
		if !slices.Contains(wanted, f) && (f.kind != trait || allTraits) {
			differences = append(differences, fmt.Sprintf("unexpected: %s: %s", f, detail))
		}
	}
	slices.Sort(differences)
	return differences
}

const finding, undecided, trait = "finding", "undecided", "trait"

// fact is one thing that a comment can state. Only a finding has a line, and a trait has no function.
type fact struct {
	kind, id, function string
	line               int
}

func (f fact) String() string {
	text := strings.TrimSpace(f.kind + " " + f.id + " " + f.function)
	if f.line > 0 {
		text += fmt.Sprintf(" on line %d", f.line)
	}
	return text
}

func parse(text string) (wanted []fact, allTraits bool, malformed []string) {
	for i, line := range strings.Split(text, "\n") {
		for _, comment := range strings.Split(line, "// want ")[1:] {
			comment, _, _ = strings.Cut(comment, "//")
			switch words := strings.Fields(comment); {
			case slices.Equal(words, []string{"traits", "exactly"}):
				allTraits = true
			case len(words) >= 2 && words[0] == trait:
				for _, id := range words[1:] {
					wanted = append(wanted, fact{kind: trait, id: id})
				}
			case len(words) >= 3 && words[0] == undecided:
				for _, function := range words[2:] {
					wanted = append(wanted, fact{kind: undecided, id: words[1], function: function})
				}
			case len(words) >= 2 && strings.Contains(words[0], "/"):
				for _, function := range words[1:] {
					wanted = append(wanted, fact{kind: finding, id: words[0], function: function, line: i + 1})
				}
			default:
				malformed = append(malformed, fmt.Sprintf("cannot read the want comment on line %d", i+1))
			}
		}
	}
	return wanted, allTraits, malformed
}

// facts returns what a report states, each with its explanation.
func facts(result *report.Report) map[fact]string {
	got := map[fact]string{}
	for _, contract := range result.Contracts {
		for _, f := range contract.Findings {
			for _, function := range f.Functions {
				got[fact{kind: finding, id: f.Rule, function: function, line: f.Location.Line}] = f.Why
			}
		}
		for _, check := range contract.Checks {
			if check.Verdict == report.Undecided {
				got[fact{kind: undecided, id: check.Rule, function: check.Function}] = check.Reason
			}
		}
		for _, found := range contract.Traits {
			got[fact{kind: trait, id: found.ID}] = found.Detail
		}
	}
	return got
}
