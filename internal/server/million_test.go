package server_test

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"flag"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/process"
	"symexplainer/internal/store"
	"symexplainer/pkg/semantic"
)

var benchFindings = flag.Int("bench.findings", 1_000_000, "how many findings BenchmarkQueries stores")

const (
	findingsAScan = 4
	days          = 365
	ownOrg        = 1
)

// sample is a made-up year: four fifths of its findings are from chains, and the rest two
// organisations' uploads. Rules, chains and traits are skewed, and one chain stopped half way.
type sample struct {
	random *rand.Rand
	start  time.Time
	runs   []uuid.UUID
	scans  []uuid.UUID
}

func newSample() *sample {
	return &sample{random: rand.New(rand.NewPCG(1, 1)), start: time.Now().UTC().AddDate(0, 0, -days)}
}

func (s *sample) idAt(progress float64) (id uuid.UUID) {
	at := s.start.Add(time.Duration(progress * float64(days*24*time.Hour)))
	binary.BigEndian.PutUint64(id[:], uint64(at.UnixMilli())<<16|0x7000)
	binary.BigEndian.PutUint64(id[8:], s.random.Uint64())
	return id
}

func skewed[T any](s *sample, options ...T) T {
	return options[int(math.Pow(s.random.Float64(), 4)*float64(len(options)))]
}

func sampleHash(scan int) string {
	// Every tenth contract is a copy of one popular token.
	return fmt.Sprintf("%#x", sha256.Sum256(fmt.Append(nil, scan*min(1, scan%10))))
}

func (s *sample) store(b testing.TB, db *store.Store, size int) {
	ctx := b.Context()
	run := func(sql string, arguments ...any) { must(db.Pool.Exec(ctx, sql, arguments...)) }
	var rules []*semantic.Rule
	for _, standard := range []string{"erc20", "erc721", "erc1155"} {
		for _, pack := range must(semantic.Shipped()) {
			if pack.ID == standard {
				rules = append(rules, pack.Rules...)
			}
		}
	}
	for day := range days {
		s.runs = append(s.runs, s.idAt(float64(day)/days))
		run(`insert into runs (id, chain, trigger, status, start, cursor, last, summary, finished_at)
			values ($1, 'base', 'nightly', 'done', '', '', 0, '{}', now())`, s.runs[day])
	}
	kinds, count := map[[7]any]int32{}, size/findingsAScan
	var scans, findings [][]any
	for i := range count {
		progress, owner := float64(i)/float64(count), [10]int{7: ownOrg, 9: ownOrg + 1}[i%10]
		s.scans = append(s.scans, s.idAt(progress))
		var chain string
		var address, runID any
		if owner == 0 {
			chain, address, runID = skewed(s, "base", "ethereum", "bsc", "polygon"), fmt.Sprintf("0x%040x", i), s.runs[int(progress*days)]
			if progress < 0.5 && i%3 == 0 {
				chain = "gnosis"
			}
		}
		scans = append(scans, []any{s.scans[i], owner, "scan", "Token.sol", "done", "{}", sampleHash(i), address, runID, s.start})
		name := fmt.Sprint(skewed(s, "moon", "safe", "baby", "doge", "inu", "meta"), s.random.IntN(50_000))
		traits := []string{skewed(s, "fee-on-transfer", "blocklist", "pausable", "privileged-mint", "rebasing", "upgradeable")}
		if i%500 == 0 {
			traits = append(traits, "soulbound")
		}
		for j := range findingsAScan {
			rule, needs, evidence := skewed(s, rules...), skewed(s, "anyone", "privileged", "deployment", "outside-contract"), "replayed"
			if rule.Declares != nil {
				evidence, needs = "declaration", "anyone"
			}
			kind := [7]any{owner, rule.ID, rule.Severity, rule.Pack.ID, evidence, needs, chain}
			if kinds[kind] == 0 {
				var id int32
				require.NoError(b, db.Pool.QueryRow(ctx, `insert into finding_kinds (source, org_id, rule, severity, standard, evidence, needs, chain, superseded)
					values ('scan', $1, $2, $3, $4, $5, $6, $7, false) returning id`, kind[:]...).Scan(&id))
				kinds[kind] = id
			}
			words := strings.FieldsFunc(strings.ToLower(rule.Title+" "+rule.ID+" "+name+" token sol transfer"), func(r rune) bool { return r < '0' || r == '`' })
			findings = append(findings, []any{s.idAt(progress), s.scans[i], runID, s.idAt(s.random.Float64()), kinds[kind], 40 + j, traits,
				slices.Compact(slices.Sorted(slices.Values(words))), address, sampleHash(i), sampleHash(i)[:16], name, []string{"transfer"},
				"src/Token.sol", rule.Title, []string{"contracts", "0", "findings", fmt.Sprint(j)}})
		}
		if len(scans) == 10_000 || i == count-1 {
			must(db.Pool.CopyFrom(ctx, pgx.Identifier{"scans"},
				strings.Fields("id org_id kind name status options code_hash address run_id finished_at"), pgx.CopyFromRows(scans)))
			must(db.Pool.CopyFrom(ctx, pgx.Identifier{"findings"}, strings.Fields(
				"id scan_id run_id triage_key kind_id line traits words address code_hash fingerprint contract functions file title pointer"), pgx.CopyFromRows(findings)))
			scans, findings = nil, nil
		}
	}
	run(`insert into triage select $1, triage_key, (array['confirmed', 'accepted', 'false-positive', 'fixed'])[1 + floor(random() * 4)]
		from findings where random() < 0.01`, ownOrg)
}

// withoutTextIndex loads faster, and then builds the index that the load would have.
func withoutTextIndex(b *testing.B, db *store.Store, load func()) {
	var name, definition string
	require.NoError(b, db.Pool.QueryRow(b.Context(),
		"select indexname, indexdef from pg_indexes where tablename = 'findings' and indexdef like '%USING gin%'").Scan(&name, &definition))
	must(db.Pool.Exec(b.Context(), "drop index "+name))
	load()
	for _, sql := range []string{definition, "vacuum analyze", "checkpoint"} {
		must(db.Pool.Exec(b.Context(), sql))
	}
}

func (s *sample) filters() []string {
	middle := len(s.scans) / 20 * 10
	day := func(n int) string { return s.start.AddDate(0, 0, n).Format(time.DateOnly) }
	return []string{
		"", "rule=erc20/zero-transfer", "rule=erc1155/uri-event", "severity=high", "standard=erc1155", "evidence=declaration", "evidence=evm",
		"needs=outside-contract", "chain=gnosis", "source=review", "rule=erc20/interface&severity=high", "severity=low&standard=erc721&needs=deployment&chain=bsc",
		fmt.Sprintf("address=0x%040x", middle), "code_hash=" + sampleHash(0), "code_hash=" + sampleHash(middle+1), "code_hash=" + sampleHash(0) + "&rule=erc1155/uri-event",
		"run=" + s.runs[days/2].String(), "scan=" + s.scans[middle].String(), "since=" + day(300), "since=" + day(100) + "&until=" + day(101),
		"triage=open", "triage=confirmed", "triage=open,confirmed", "triage=confirmed,accepted,fixed&severity=high",
		"trait=fee-on-transfer", "trait=soulbound", "trait=pausable&rule=erc1155/uri-event", "trait=upgradeable&chain=gnosis&severity=high",
		"text=transfer", "text=moon123", "text=absent", "text=erc20+erc721", "text=hook+order", "text=transfer&rule=erc1155/uri-event&needs=deployment",
	}
}

func (s *sample) mixedFilter() string {
	filters, mixed := s.filters(), url.Values{}
	for range 2 + s.random.IntN(2) {
		maps.Copy(mixed, must(url.ParseQuery(filters[s.random.IntN(len(filters))])))
	}
	return mixed.Encode()
}

func percentile(times []time.Duration, share float64) float64 {
	return slices.Sorted(slices.Values(times))[int(share*float64(len(times)-1))].Seconds() * 1000
}

func (c client) timed(status int, method, target, body string) time.Duration {
	started := time.Now()
	got := must(c.try(method, target, body))
	require.Equal(c.t, status, got.status, got.body)
	return time.Since(started)
}

// measure asks for pages of 50 from the top and from random depths, and prints the slowest filters.
func (s *sample) measure(c client, title string) {
	type line struct {
		filter string
		times  []time.Duration
	}
	var lines []line
	var all []time.Duration
	ask := func(name string, count int, filter func() string) {
		var times []time.Duration
		for i := range count {
			target := fmt.Sprintf("/v1/findings?%s&cursor=%s", filter(), s.idAt(cmp.Or(float64(i%4/3), s.random.Float64())))
			times = append(times, c.timed(200, "GET", target, ""))
		}
		lines, all = append(lines, line{name, times}), append(all, times...)
	}
	for _, filter := range s.filters() {
		ask(filter, 60, func() string { return filter })
	}
	ask("two or three of these at random", 600, s.mixedFilter)
	slices.SortFunc(lines, func(a, b line) int { return cmp.Compare(percentile(b.times, 0.95), percentile(a.times, 0.95)) })
	fmt.Printf("\n%s: median, p95 (ms)\n", title)
	for _, line := range append([]line{{fmt.Sprintf("all %d filters", len(lines)-1), all}}, lines...) {
		fmt.Printf("%7.1f %7.1f  %.80s\n", percentile(line.times, 0.5), percentile(line.times, 0.95), line.filter)
	}
}

func TestPagesCountsAndExportsAgreeOnASmallSample(t *testing.T) {
	t.Parallel()
	service, s := serve(t, "--jobs", "0"), newSample()
	service.client("other", "read")
	s.store(t, service.database(), 2000)
	get := func(target string) answer { return must(service.admin.try("GET", "/v1/findings"+target, "")) }
	for _, filter := range s.filters() {
		var paged, counted int64
		for page := (answer{}); page.status == 0 || page.text("next_cursor") != ""; paged += page.json().Get("items.#").Int() {
			page = get("?limit=1000&" + filter + "&cursor=" + page.text("next_cursor"))
			require.Equal(t, 200, page.status, page.body)
		}
		for _, count := range get("/counts?" + filter).json().Get("items.#.count").Array() {
			counted += count.Int()
		}
		require.Equal(t, counted, paged, filter)
		require.EqualValues(t, counted, strings.Count(get("/export?"+filter).body, "\n")-1, filter)
	}
}

// BenchmarkQueries measures reads over HTTP. `make bench-service` runs it.
func BenchmarkQueries(b *testing.B) {
	service := serve(b, "--max-rate", "100000", "--jobs", "2")
	service.client("other", "read")
	c, db := service.admin, service.database()
	s := newSample()
	withoutTextIndex(b, db, func() { s.store(b, db, *benchFindings) })
	s.measure(c, "Findings, with no scan running")

	fmt.Println("\nOther reads: median, p95 (ms)")
	for _, target := range []string{"findings/counts?by=rule", "findings/counts?by=day", "findings/counts?by=rule,day&since=" + time.Now().AddDate(0, 0, -30).Format(time.DateOnly),
		"findings/counts?by=rule,day", "findings/counts?by=rule&triage=open", "findings/counts?by=rule&text=transfer", "scans", "scans?status=running", "runs"} {
		var times []time.Duration
		for range 20 {
			times = append(times, c.timed(200, "GET", "/v1/"+target, ""))
		}
		fmt.Printf("%7.1f %7.1f  %s\n", percentile(times, 0.5), percentile(times, 0.95), target)
	}

	started, before := time.Now(), process.OwnResidentBytes(service.pid)
	response, err := c.open("GET", "/v1/findings/export", "")
	require.NoError(b, err)
	defer response.Body.Close()
	var size, peak int64
	for part := int64(1); part > 0; size += part {
		part, _ = io.CopyN(io.Discard, response.Body, 1<<20)
		peak = max(peak, process.OwnResidentBytes(service.pid))
	}
	fmt.Printf("\nExport: %d MiB of CSV in %.0f s; the server held %d MiB before and %d MiB at most\n", size>>20, time.Since(started).Seconds(), before>>20, peak>>20)

	var scanners sync.WaitGroup
	var measured atomic.Bool
	var scans atomic.Int64
	for range 6 {
		scanners.Go(func() {
			for !measured.Load() {
				c.timed(201, "POST", "/v1/scans?wait=3m", fmt.Sprintf("// %d\n%s", scans.Add(1), heavyToken()))
			}
		})
	}
	s.measure(c, "Findings, with two scans always running")
	measured.Store(true)
	scanners.Wait()
}

// heavyToken has many heirs to judge, so that a scan of it keeps a core busy.
func heavyToken() string {
	source := coin
	for i := range 20 {
		source += fmt.Sprintf("contract Heir%d is Coin { function mint(uint256 value) external { totalSupply += value * %[1]d; } }\n", i)
	}
	return source
}
