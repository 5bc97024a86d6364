package store

import (
	"context"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

const (
	endedChannel = "symexplainer_scan_ended"
	// recheckInterval matters only while the listening connection is down.
	recheckInterval = time.Second
)

// announce tells every server, when the transaction commits, that a scan has ended.
func announce(ctx context.Context, tx pgx.Tx, id uuid.UUID) error {
	_, err := tx.Exec(ctx, "select pg_notify($1, $2)", endedChannel, id.String())
	return err
}

// Watcher lets requests wait for scans that end on any machine.
type Watcher struct {
	store   *Store
	stopped <-chan struct{}
	mutex   sync.Mutex
	waiting map[chan struct{}]string
}

// Watch listens until ctx ends. From then on nothing waits.
func (s *Store) Watch(ctx context.Context) *Watcher {
	watcher := &Watcher{store: s, stopped: ctx.Done(), waiting: map[chan struct{}]string{}}
	go func() {
		for ctx.Err() == nil {
			watcher.listen(ctx)
			select {
			case <-ctx.Done():
			case <-time.After(recheckInterval):
			}
		}
	}()
	return watcher
}

func (w *Watcher) listen(ctx context.Context) {
	connection, err := pgx.ConnectConfig(ctx, w.store.Pool.Config().ConnConfig)
	if err != nil {
		return
	}
	defer func() { _ = connection.Close(context.WithoutCancel(ctx)) }()
	if _, err := connection.Exec(ctx, "listen "+endedChannel); err != nil {
		return
	}
	for {
		notification, err := connection.WaitForNotification(ctx)
		if err != nil {
			return
		}
		w.mutex.Lock()
		for ended, id := range w.waiting {
			if id == notification.Payload && len(ended) == 0 {
				ended <- struct{}{}
			}
		}
		w.mutex.Unlock()
	}
}

// Await returns a scan once it has ended, or as it stands when patience runs out.
func (w *Watcher) Await(ctx context.Context, org OrgID, id uuid.UUID, patience time.Duration) (*Scan, error) {
	ended := make(chan struct{}, 1)
	w.mutex.Lock()
	w.waiting[ended] = id.String()
	w.mutex.Unlock()
	defer func() {
		w.mutex.Lock()
		delete(w.waiting, ended)
		w.mutex.Unlock()
	}()

	for deadline := time.Now().Add(patience); ; {
		scan, err := w.store.Scan(ctx, org, id)
		if err != nil || scan.FinishedAt != nil || !time.Now().Before(deadline) {
			return scan, err
		}
		select {
		case <-ended:
		case <-time.After(min(recheckInterval, time.Until(deadline))):
		case <-w.stopped:
			return scan, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
