package cli

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestInOrderKeepsOrderAndItsLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		jobs, items := rapid.IntRange(1, 5).Draw(t, "jobs"), rapid.SliceOfN(rapid.IntRange(0, 20), 1, 200).Draw(t, "items")
		var running atomic.Int32
		var tooMany atomic.Bool
		var got []int
		err := inOrder(context.Background(), jobs, items, func(_ context.Context, turns int) int {
			if int(running.Add(1)) > jobs {
				tooMany.Store(true)
			}
			defer running.Add(-1)
			for range turns {
				runtime.Gosched()
			}
			return turns
		}, func(result int) error {
			got = append(got, result)
			return nil
		})
		require.NoError(t, err)
		assert.Equal(t, items, got)
		assert.False(t, tooMany.Load())
	})
}

func TestInOrderStopsAtAFailedDelivery(t *testing.T) {
	full := errors.New("the disk is full")
	var started atomic.Int32
	err := inOrder(t.Context(), 2, make([]int, 10_000), func(context.Context, int) int32 { return started.Add(1) },
		func(int32) error { return full })
	require.ErrorIs(t, err, full)
	assert.Less(t, started.Load(), int32(1000))
}

func TestProgressBar(t *testing.T) {
	assert.Equal(t, "██████░░░░░░░░░░░░░░░░░░ 10/40, about 15s left", progressBar(10, 40, 5*time.Second))
}
