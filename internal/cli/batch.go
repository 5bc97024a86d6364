package cli

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"sync"

	"symexplainer/pkg/scan"
)

// inOrder works on jobs items at a time, and delivers the results in the items' order. It stops
// at the first failed delivery or when ctx ends, and returns once no work is running.
func inOrder[In, Out any](ctx context.Context, jobs int, items []In, work func(context.Context, In) Out, deliver func(Out) error) error {
	// Work may run this far ahead of a slow item. That keeps the cores busy and memory flat.
	const aheadPerJob = 64
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	jobs = min(jobs, len(items))
	pending, slots := make(chan chan Out, jobs*aheadPerJob), make(chan struct{}, jobs)
	running.Go(func() {
		defer close(pending)
		for _, item := range items {
			result := make(chan Out, 1)
			if !send(ctx, slots, struct{}{}) || !send(ctx, pending, result) {
				return
			}
			running.Go(func() {
				result <- work(ctx, item)
				<-slots
			})
		}
	})
	for result := range pending {
		out := <-result
		if ctx.Err() != nil {
			break
		}
		if err := deliver(out); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}

// tuneCollector trades memory for time, up to a soft limit. GOGC and GOMEMLIMIT override it.
func tuneCollector(jobs int) {
	const percent, bytesPerJob, mostJobs = 400, 200 << 20, 1024
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(min(jobs, mostJobs)) * bytesPerJob)
	}
}

// costMeter adds up the cost of scans that run at once.
type costMeter struct {
	mutex sync.Mutex
	total scan.Stats
}

func (m *costMeter) add(one *scan.Stats) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.total.Add(*one)
}

// String is one line of key=value pairs, which tools/bench reads.
func (m *costMeter) String() string {
	t := &m.total
	return fmt.Sprintf("stats: parse=%.3fs lower=%.3fs execute=%.3fs solve=%.3fs replay=%.3fs queries=%d",
		t.Parse.Seconds(), t.Lower.Seconds(), t.Execute.Seconds(), t.Solve.Seconds(), t.Replay.Seconds(), t.Queries)
}
