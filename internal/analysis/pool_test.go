package analysis

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/zap"

	"symexplainer/internal/llm"
	"symexplainer/pkg/report"
)

// TestMain lets the test binary be a child that does what a task's name says.
func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case "child":
		_ = Serve(context.Background(), os.Stdin, os.Stdout, misbehave)
	case "solver":
		hoard()
	default:
		os.Exit(m.Run())
	}
}

func hoard() {
	memory := bytes.Repeat([]byte{1}, 150<<20)
	time.Sleep(time.Minute)
	runtime.KeepAlive(memory)
}

func misbehave(ctx context.Context, task Task, _ llm.Cache) Answer {
	switch task.Name {
	case "hoard":
		hoard()
	case "hoard in a solver":
		_ = exec.Command(os.Args[0], "solver").Run()
	case "hang":
		<-ctx.Done()
	case "crash":
		panic("a fault of ours")
	}
	return Answer{Report: &report.Report{Input: strconv.Itoa(os.Getpid()), Notes: []string{string(task.Source)}}}
}

func newTestPool(t *testing.T, size int, limit time.Duration) *Pool {
	pool := NewPool(size, func() *exec.Cmd { return exec.Command(os.Args[0], "child") }, Limits{MemoryMiB: 100, Time: limit}, zap.NewNop())
	require.NoError(t, pool.Warm())
	t.Cleanup(pool.Close)
	return pool
}

func childID(t *testing.T, pool *Pool) int {
	scanned, err := pool.Run(t.Context(), Task{Source: []byte("contract C {}")}, nil)
	require.NoError(t, err)
	require.Equal(t, []string{"contract C {}"}, scanned.Report.Notes)
	pid, err := strconv.Atoi(scanned.Report.Input)
	require.NoError(t, err)
	return pid
}

func TestAFaultFailsItsOwnTaskOnly(t *testing.T) {
	for name, want := range map[string]report.Error{
		"hoard":             {Code: "limit", Message: "the analysis needs more than 100 MiB of memory, the limit"},
		"hoard in a solver": {Code: "limit", Message: "the analysis needs more than 100 MiB of memory, the limit"},
		"hang":              {Code: "limit", Message: "the analysis takes longer than 2s, the limit"},
		"crash":             {Code: "internal", Message: "the analysis crashed"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			limit := time.Minute
			if name == "hang" {
				limit = 2 * time.Second
			} else if name != "crash" && runtime.GOOS != "linux" {
				t.Skip("memory is limited on Linux only")
			}
			pool := newTestPool(t, 1, limit)
			before := childID(t, pool)
			require.Equal(t, before, childID(t, pool), "a child serves many tasks")

			scanned, err := pool.Run(t.Context(), Task{Name: name}, nil)
			require.NoError(t, err)
			require.Equal(t, &want, scanned.Report.Error)
			require.Error(t, syscall.Kill(before, 0))
			require.NotEqual(t, before, childID(t, pool))
		})
	}
}

func TestAChildKilledFromOutsideCostsNoTask(t *testing.T) {
	pool := newTestPool(t, 1, time.Minute)
	killed := childID(t, pool)
	require.NoError(t, syscall.Kill(killed, syscall.SIGKILL))
	require.NotEqual(t, killed, childID(t, pool))
}

func TestAStuckTaskHoldsUpNoOtherAndCanBeCancelled(t *testing.T) {
	pool := newTestPool(t, 2, time.Minute)
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		_, err := pool.Run(ctx, Task{Name: "hang"}, nil)
		ended <- err
	}()
	for range 3 {
		childID(t, pool)
	}
	cancel()
	require.ErrorIs(t, <-ended, context.Canceled)
}
