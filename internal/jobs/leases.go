package jobs

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"symexplainer/internal/store"
)

// leases tell a job that is slow from one whose worker is dead. River's own rescuer cannot: it
// waits out the longest time that any job may take.
type leases struct {
	store *store.Store
	mutex sync.Mutex
	held  map[int64]bool
}

func (l *leases) hold(job int64) (release func()) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.held[job] = true
	return func() {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		delete(l.held, job)
	}
}

// renew stamps this process's jobs, and frees those that nobody has stamped for a whole lease.
func (l *leases) renew(ctx context.Context, lease time.Duration) error {
	l.mutex.Lock()
	held := slices.Collect(maps.Keys(l.held))
	l.mutex.Unlock()
	if _, err := l.store.Pool.Exec(ctx, "update river_job set attempted_at = now() where id = any($1) and state = 'running'", held); err != nil {
		return err
	}
	_, err := l.store.Pool.Exec(ctx, "update river_job set state = 'available' where state = 'running' and attempted_at < now() - $1::interval", lease)
	return err
}
