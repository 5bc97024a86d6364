package store

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/zap"

	"symexplainer/internal/postgres"
	"symexplainer/pkg/report"
)

var private *postgres.Server

func TestMain(m *testing.M) {
	dataDir, err := os.MkdirTemp("", "store")
	if err == nil {
		private, err = postgres.Start(context.Background(), dataDir, zap.NewNop())
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dataDir)
	defer private.Close()
	m.Run()
}

func newDatabase(t *testing.T) (url string) {
	connection, err := pgx.Connect(t.Context(), private.URL())
	require.NoError(t, err)
	defer connection.Close(t.Context())
	name := "t" + strings.ToLower(rand.Text())
	_, err = connection.Exec(t.Context(), "create database "+name)
	require.NoError(t, err)
	return private.URL() + "&synchronous_commit=off&dbname=" + name
}

func newStore(t *testing.T) *Store {
	store, err := Open(t.Context(), newDatabase(t), 10)
	require.NoError(t, err)
	t.Cleanup(store.Close)
	return store
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newCaller(t *testing.T, s *Store, name string) *Caller {
	org := must(s.EnsureOrganisation(t.Context(), name))
	return must(s.Authenticate(t.Context(), must(s.CreateKey(t.Context(), org.ID, "tester", Write)).Secret))
}

func noJob(pgx.Tx, uuid.UUID, int) error { return nil }

func resultOf(rules ...string) *Result {
	contract := report.Contract{Name: "Coin"}
	for _, rule := range rules {
		contract.Findings = append(contract.Findings, report.Finding{ID: "print of " + rule, Rule: rule, Severity: report.Low})
	}
	return must(NewResult(&report.Report{Contracts: []report.Contract{contract}}))
}

func stored(t *testing.T, s *Store, org OrgID, name string, result *Result, shared *Publication) uuid.UUID {
	scan := must(s.Accept(t.Context(), Request{Org: org, Kind: KindScan, Name: name, CodeHash: "0x" + name}, 10, noJob))
	require.NoError(t, s.Finish(t.Context(), org, scan.ID, result, shared))
	return scan.ID
}

func findingsOf(t *testing.T, s *Store, org OrgID, filter FindingFilter) []Finding {
	return must(s.Findings(t.Context(), org, filter, Window{Limit: 100})).Items
}

func TestServersMigrateAtOnce(t *testing.T) {
	url := newDatabase(t)
	var servers sync.WaitGroup
	for range 3 {
		servers.Go(func() {
			if store, err := Open(t.Context(), url, 2); assert.NoError(t, err) {
				store.Close()
			}
		})
	}
	servers.Wait()
	_, err := Open(t.Context(), "postgres://user:hunter2@host:port/", 2)
	require.ErrorContains(t, err, "not valid")
	require.NotContains(t, err.Error(), "hunter2")
}

func TestAcceptAndFinishOnce(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	ours, theirs := newCaller(t, s, "ours").ID, newCaller(t, s, "theirs").ID
	request := Request{Org: ours, Kind: KindScan, Name: "a.sol", Source: []byte("secret"), Digest: []byte{1}}

	_, err := s.Accept(ctx, request, 1, func(pgx.Tx, uuid.UUID, int) error { return assert.AnError })
	require.ErrorIs(t, err, assert.AnError)
	require.Zero(t, must(s.Backlog(ctx)), "no scan without its job")

	first := must(s.Accept(ctx, request, 1, noJob))
	require.Equal(t, first.ID, must(s.Accept(ctx, request, 1, noJob)).ID)
	_, err = s.Accept(ctx, Request{Org: ours, Kind: KindScan}, 1, noJob)
	require.ErrorIs(t, err, ErrQueueFull)
	request.Org = theirs
	require.NotEqual(t, first.ID, must(s.Accept(ctx, request, 1, noJob)).ID)

	require.Equal(t, "secret", string(must(s.Begin(ctx, first.ID)).Source))
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() { assert.NoError(t, s.Finish(ctx, ours, first.ID, resultOf("erc20/a", "erc20/b"), nil)) })
	}
	workers.Wait()
	require.Len(t, findingsOf(t, s, ours, FindingFilter{}), 2)
	_, err = s.Begin(ctx, first.ID)
	require.ErrorIs(t, err, ErrNotFound)
	require.Nil(t, must(value[[]byte](ctx, s.Pool, "select source from scans where id = $1", first.ID)))

	request.Org, request.Fresh = ours, true
	second := must(s.Accept(ctx, request, 1, noJob))
	require.NotEqual(t, first.ID, second.ID)
	require.NoError(t, s.Finish(ctx, ours, second.ID, must(NewResult(report.Failed("a.sol", assert.AnError))), nil))
	request.Fresh = false
	require.Equal(t, Queued, must(s.Accept(ctx, request, 1, noJob)).Status, "a failure answers no later request")
}

func TestTriageOutlivesRescansAndDeletionLeavesNothing(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	caller := newCaller(t, s, "ours")
	first := stored(t, s, caller.ID, "a.sol", resultOf("erc20/a"), nil)
	finding := findingsOf(t, s, caller.ID, FindingFilter{})[0].ID
	require.NoError(t, s.Triage(ctx, caller, finding, "confirmed", "yes"))
	require.NoError(t, s.Triage(ctx, caller, finding, "accepted", "by design"))
	require.NoError(t, Replies{s, caller.ID, &first}.Put(ctx, "key", []byte("reply")))

	second := stored(t, s, caller.ID, "a.sol", resultOf("erc20/a"), nil)
	other := stored(t, s, caller.ID, "b.sol", resultOf("erc20/a"), nil)
	require.NoError(t, s.DeleteScan(ctx, caller.ID, first))
	accepted := findingsOf(t, s, caller.ID, FindingFilter{Triage: []string{"accepted"}})
	require.Len(t, accepted, 1)
	detail := must(s.Finding(ctx, caller.ID, accepted[0].ID))
	require.Equal(t, second, detail.ScanID)
	require.Equal(t, []string{"yes", "by design"}, []string{detail.History[0].Comment, detail.History[1].Comment})
	require.Contains(t, string(detail.Detail), "print of erc20/a")

	require.NoError(t, s.DeleteScan(ctx, caller.ID, second))
	require.NoError(t, s.DeleteScan(ctx, caller.ID, other))
	for _, table := range []string{"scans", "findings", "contracts", "triage", "triage_history", "model_replies", "finding_counts where count <> 0"} {
		require.Zero(t, must(value[int](ctx, s.Pool, "select count(*) from "+table)), table)
	}
}

func TestRunsNeitherSkipNorRepeat(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	var queued []string
	enqueue := func(_ pgx.Tx, addresses []string) error {
		queued = append(queued, addresses...)
		return nil
	}
	start := func(plan Run) (*Run, error) {
		plan.Chain, queued = "local", nil
		return s.StartRun(ctx, plan, func(pgx.Tx, *Run) error { return nil })
	}
	closed := func(run *Run) bool { return must(s.CloseRun(ctx, run.ID, func(pgx.Tx) error { return nil })) }
	night := Run{Trigger: Nightly, Due: new(time.Now())}

	first := must(start(night))
	_, err := start(Run{Trigger: Manual})
	require.ErrorIs(t, err, ErrRunExists)
	step := Discovery{Cursor: "block:9", Addresses: []string{"a", "b", "a"}}
	require.NoError(t, s.RecordDiscovery(ctx, first, step, enqueue))
	require.ErrorIs(t, s.RecordDiscovery(ctx, first, step, enqueue), ErrNotFound)
	require.NoError(t, s.EndDiscovery(ctx, first, "", time.Hour, enqueue))
	require.Equal(t, []string{"a", "b"}, queued)

	a, b := Token{first.ID, "local", "a"}, Token{first.ID, "local", "b"}
	require.Equal(t, 4.0, must(s.ReserveModelBudget(ctx, a, 5, 4)))
	_, err = s.ReserveModelBudget(ctx, b, 5, 4)
	require.ErrorIs(t, err, ErrBudgetHeld)
	published := &Publication{Chain: "local", Address: "a", Result: resultOf("erc20/a")}
	published.Result.Model = &report.ModelUse{CostUSD: 3}
	for range 2 {
		require.NoError(t, s.Settle(ctx, a, Scanned, false, published))
	}
	require.Equal(t, 2.0, must(s.ReserveModelBudget(ctx, b, 5, 4)))
	require.False(t, closed(first))
	require.NoError(t, s.Settle(ctx, b, Unverified, false, nil))
	require.True(t, closed(first))
	_, err = start(night)
	require.ErrorIs(t, err, ErrRunExists)

	backfill := must(start(Run{Trigger: Backfill, Start: "block:0", Last: 3}))
	require.NoError(t, s.RecordDiscovery(ctx, backfill, Discovery{Cursor: "block:3", Addresses: []string{"a"}}, enqueue))
	second := must(start(Run{Trigger: Manual}))
	require.Equal(t, "block:9", second.Cursor)
	require.NoError(t, s.RecordDiscovery(ctx, second, Discovery{Cursor: "block:12", Addresses: []string{"a", "c"}}, enqueue))
	require.NoError(t, s.EndDiscovery(ctx, second, "", time.Hour, enqueue))
	require.Equal(t, []string{"c", "b"}, queued)
	require.Equal(t, &Summary{New: 2, Outcomes: map[Outcome]int{Scanned: 1, Unverified: 1}, Findings: map[string]int{"low": 1}, CostUSD: 3},
		must(s.Run(ctx, first.ID)).Summary, "a later run does not change a summary")
}

func TestASourceIsAnalysedOnce(t *testing.T) {
	s, analyses := newStore(t), make(chan int, 4)
	var workers sync.WaitGroup
	for i := range cap(analyses) {
		workers.Go(func() {
			scanned, _, err := s.AnalyseOnce(t.Context(), []byte{1}, func() (*report.Report, error) {
				analyses <- i
				return &report.Report{Input: "with\x00NUL"}, nil
			})
			assert.NoError(t, err)
			assert.Equal(t, "with\x00NUL", scanned.Input)
		})
	}
	workers.Wait()
	require.Len(t, analyses, 1)
}

func TestIndexWords(t *testing.T) {
	require.Equal(t, "[721 burnable erc20 erc20burnable from nft nftsale sale transfer transferfrom]",
		fmt.Sprint(indexWords("ERC20Burnable.transferFrom, NFTSale_721")))
}
