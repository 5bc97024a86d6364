package foundry

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"symexplainer/pkg/report"
)

// Status is how a test ended.
type Status string

// The statuses.
const (
	// Reproduced is a test that failed as the proof predicts.
	Reproduced Status = "reproduced"
	// Passed is a test in which a fact of the proof was not seen.
	Passed Status = "passed"
	// Broken is a test that failed for another reason.
	Broken Status = "broken"
	// Unbuilt is a test that could not be written or compiled.
	Unbuilt Status = "unbuilt"
)

// Result is one finding's test on a real EVM.
type Result struct {
	Finding *report.Finding
	Status  Status
	// Detail says what differed, or what went wrong.
	Detail string
}

// Forge is Foundry's test runner.
type Forge struct{ path string }

// FindForge looks for forge on the PATH.
func FindForge() (Forge, error) {
	path, err := exec.LookPath("forge")
	if err != nil {
		return Forge{}, errors.New("forge is not on the PATH; install Foundry from https://getfoundry.sh")
	}
	return Forge{path}, nil
}

// Confirm runs a project's tests. The findings that are reproduced get the evidence "evm", and the
// report gets a note on each of the others.
func (f Forge) Confirm(ctx context.Context, project *Project, result *report.Report) error {
	results, err := f.Run(ctx, project)
	for _, ran := range results {
		if ran.Status == Reproduced {
			ran.Finding.Evidence = report.EVM
		} else {
			result.Notes = append(result.Notes, fmt.Sprintf("Foundry did not confirm %s at line %d (the test is %s): %s",
				ran.Finding.Rule, ran.Finding.Location.Line, ran.Status, ran.Detail))
		}
	}
	return err
}

type suite struct {
	Tests map[string]struct {
		Status, Reason string
		Logs           []string `json:"decoded_logs"`
	} `json:"test_results"`
}

// Run runs a project's tests in a temporary folder. The project keeps the compiler's settings that
// built it.
func (f Forge) Run(ctx context.Context, project *Project) ([]Result, error) {
	if project.Len() == 0 {
		return nil, nil
	}
	dir, err := os.MkdirTemp("", "symexplainer-forge-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	for ; ; project.pipeline++ {
		if err := project.Write(dir); err != nil {
			return nil, err
		}
		suites, complaint := f.test(ctx, dir)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if !strings.Contains(complaint, "too deep") || project.pipeline == len(pipelines)-1 {
			results := make([]Result, project.Len())
			for i, test := range project.cases {
				results[i] = test.result(suites, complaint)
			}
			return results, nil
		}
	}
}

// test returns forge's results, or its complaint if it has none.
func (f Forge) test(ctx context.Context, dir string) (suites map[string]suite, complaint string) {
	var stdout, stderr bytes.Buffer
	forge := exec.CommandContext(ctx, f.path, "test", "--root", dir, "--json", "-vv") //nolint:gosec // The user's own forge.
	forge.Dir, forge.Stdout, forge.Stderr, forge.WaitDelay = dir, &stdout, &stderr, time.Second
	// FOUNDRY_* variables would override the project, and strangers' code has no use for our keys.
	forge.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
		return !slices.Contains([]string{"PATH", "HOME", "TMPDIR", "FOUNDRY_OFFLINE", "SYSTEMROOT", "USERPROFILE", "APPDATA"}, name) &&
			!strings.HasSuffix(name, "_PROXY") && !strings.HasPrefix(name, "XDG_") && !strings.HasPrefix(name, "SSL_CERT_") &&
			!strings.HasPrefix(name, "SYMEXPLAINER_SOLC_")
	})
	err := forge.Run()
	if json.Unmarshal(stdout.Bytes(), &suites) == nil && len(suites) > 0 {
		return suites, ""
	}
	var said []string
	for line := range strings.Lines(stderr.String() + stdout.String()) {
		if strings.Contains(line, "Error") || strings.Contains(line, "too deep") {
			said = append(said, strings.TrimSpace(line))
		}
	}
	return nil, fmt.Sprintf("%.600s", cmp.Or(strings.Join(said, " "), stderr.String(), fmt.Sprint(err)))
}

func (c testCase) result(suites map[string]suite, complaint string) Result {
	if c.err != nil {
		return Result{c.finding, Unbuilt, c.err.Error()}
	}
	for _, test := range suites["test/"+c.FileName+":"+c.contract].Tests {
		switch {
		case test.Status == "Success":
			return Result{c.finding, Passed, fmt.Sprintf("%.600s", strings.Join(test.Logs, "; "))}
		case strings.HasPrefix(strings.TrimPrefix(test.Reason, "revert: "), c.failure):
			return Result{c.finding, Reproduced, ""}
		}
		return Result{c.finding, Broken, fmt.Sprintf("%.600s", test.Reason)}
	}
	return Result{c.finding, Unbuilt, cmp.Or(complaint, "forge did not run it")}
}
