package server_test

import (
	"flag"
	"fmt"
	"syscall"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/postgres"
)

var (
	killScans = flag.Int("kill.scans", 40, "how many scans TestKills sends")
	killLease = flag.String("kill.lease", "2s", "the --lease in TestKills")
)

func TestKills(t *testing.T) {
	t.Parallel()
	flags := []string{"--lease", *killLease, "--jobs", "1"}
	s := serve(t, flags...)
	worker := launch(t, append([]string{"worker", "--data-dir", s.dataDir}, flags...)...)
	db, private := s.database(), must(postgres.Attach(t.Context(), s.dataDir))
	defer private.Close()
	query := func(sql string, arguments ...any) (ids []uuid.UUID) {
		eventually(t, "the database", func() (answered bool) {
			rows, _ := db.Pool.Query(t.Context(), sql, arguments...)
			var err error
			ids, err = pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
			return err == nil
		})
		return ids
	}

	faults := []func(){
		func() { _ = worker.signal(syscall.SIGKILL); worker.start() },
		func() { _ = s.signal(syscall.SIGKILL); s.startAgain() },
		func() { require.NoError(t, syscall.Kill(private.PID(), syscall.SIGKILL)) },
		func() { _ = worker.signal(syscall.SIGKILL); worker.start() },
		func() { require.NoError(t, syscall.Kill(private.PID(), syscall.SIGINT)) },
	}
	accepted, struck := map[string]bool{}, map[uuid.UUID]time.Time{}
	for round, fault := range faults {
		for len(accepted) < *killScans*(round+1)/len(faults) {
			// A client that sends again after a failure gets one scan, not two.
			source := fmt.Sprintf("// %d\n%s", len(accepted), coin)
			eventually(t, "an acceptance", func() bool {
				got, err := s.admin.try("POST", "/v1/scans?wait=0", source)
				if err == nil && got.status < 300 {
					accepted[got.text("id")] = true
				}
				return err == nil && got.status < 300
			})
		}
		for _, id := range query("select id from scans where status = 'running'") {
			if struck[id].IsZero() {
				struck[id] = time.Now()
			}
		}
		fault()
	}

	for left := len(accepted); left > 0; {
		eventually(t, "the next scan to end", func() bool {
			before := left
			left = len(query("select id from scans where finished_at is null"))
			return left < before
		})
	}
	require.Len(t, query("select id from scans"), *killScans)
	require.Len(t, query("select id from scans s where status = 'done' and (select count(*) from findings where scan_id = s.id) = $1", len(coinRules)), *killScans)
	require.Equal(t, []string{fmt.Sprint(*killScans), fmt.Sprint(*killScans)}, s.admin.get("/v1/findings/counts?by=rule").texts("items.#.count"))

	var longest time.Duration
	for id, at := range struck {
		longest = max(longest, s.admin.get("/v1/scans/%s", id).json().Get("finished_at").Time().Sub(at))
	}
	t.Logf("%d scans, %d faults; %d jobs ran again; the last scan under way at a fault ended %s after it", len(accepted), len(faults),
		len(query("select (args->>'id')::uuid from river_job where attempt > 1")), longest.Round(time.Second))
	require.Less(t, longest, 2*time.Minute)
}
