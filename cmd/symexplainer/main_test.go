package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/evmtest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"symexplainer": main}) }

// TestTranscripts runs the scripts in testdata against the whole program. Each starts with
// Good.sol and Bad.sol, which breaks erc20/zero-transfer on line 35.
func TestTranscripts(t *testing.T) {
	repository, err := filepath.Abs("../..")
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPOSITORY", repository)
			env.Setenv("PACKAGES", evmtest.NodeModules(t))
			for name, kind := range map[string]string{"Good.sol": "good", "Bad.sol": "bad"} {
				text, err := os.ReadFile(filepath.Join(repository, "kb/examples/erc20/zero-transfer."+kind+".sol"))
				if err != nil {
					return err
				}
				if err := os.WriteFile(filepath.Join(env.WorkDir, name), text, 0o644); err != nil {
					return err
				}
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "replace": replace, "sarif": sarif},
	})
}

// status runs a command and checks its exit status: status N PROGRAM ARG...
func status(ts *testscript.TestScript, _ bool, args []string) {
	got, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// sarif checks the last command's output against the SARIF schema.
func sarif(ts *testscript.TestScript, _ bool, _ []string) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(filepath.Join(ts.Getenv("REPOSITORY"), ".tools/sarif-schema.json"))
	ts.Check(err)
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(ts.ReadFile("stdout")))
	ts.Check(err)
	ts.Check(schema.Validate(document))
}

// replace edits a copy of a file, with Go's escapes in the texts: replace FROM TO OLD NEW
func replace(ts *testscript.TestScript, _ bool, args []string) {
	unescape := func(text string) string {
		text, err := strconv.Unquote(`"` + text + `"`)
		ts.Check(err)
		return text
	}
	text, old := ts.ReadFile(args[0]), unescape(args[2])
	if !strings.Contains(text, old) {
		ts.Fatalf("%s does not hold %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(strings.ReplaceAll(text, old, unescape(args[3]))), 0o644))
}
