// Package cli is the command line: flags in, reports and an exit status out.
//
// A command writes through cmd.OutOrStdout and cmd.ErrOrStderr, stops when cmd.Context ends, and
// returns an error, or an [exitStatus] where it has already said what is wrong.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"symexplainer/pkg/report/render"
)

func commands() []*cobra.Command {
	return []*cobra.Command{
		newScanCommand(),
		newRulesCommand(),
		newServeCommand(),
		newWorkerCommand(),
		newAnalyseCommand(),
		newKeysCommand(),
		newReviewCommand(),
		newScoreCommand(),
	}
}

// exitStatus ends the program with a status and no further message.
type exitStatus int

// The exit statuses.
const (
	statusClean       exitStatus = 0
	statusFindings    exitStatus = 1
	statusError       exitStatus = 2
	statusUndecided   exitStatus = 3
	statusInterrupted exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Main runs the process's command line and returns its exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first signal asks for a clean stop. A second one kills.
	context.AfterFunc(ctx, stop)
	return Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

// Run runs one command line and returns its exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetArgs(append([]string{}, args...))
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	err := root.ExecuteContext(ctx)
	var status exitStatus
	switch {
	case err == nil:
	case errors.As(err, &status):
	case ctx.Err() != nil && errors.Is(err, ctx.Err()):
		status = statusInterrupted
	default:
		printError(stderr, err)
		status = statusError
	}
	return int(status)
}

func printError(stderr io.Writer, err error) {
	fmt.Fprintln(stderr, "error:", render.Printable(err.Error()))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "symexplainer",
		Short: "Find, prove and explain where a Solidity token breaks ERC-20, ERC-721 or ERC-1155",
		Long: `SymExplainer finds where a Solidity token breaks ERC-20, ERC-721 or ERC-1155, proves it
with calls that replay from deployment, and explains it.

Every flag has a variable: --fail-on is SYMEXPLAINER_FAIL_ON. A flag wins over its variable.`,
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return readEnvironment(cmd.Flags()) },
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	root.AddCommand(commands()...)
	return root
}

// stampedVersion is set by the Makefile.
var stampedVersion string

func version() string {
	if stampedVersion != "" {
		return stampedVersion
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// newGroupCommand returns a command that only holds others. Unlike cobra's own, it fails on a
// mistyped subcommand.
func newGroupCommand(name, short string, subcommands ...*cobra.Command) *cobra.Command {
	group := &cobra.Command{
		Use:   name,
		Short: short,
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	group.AddCommand(subcommands...)
	return group
}
