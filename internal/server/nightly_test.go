package server_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/chain"
	"symexplainer/internal/chain/chaintest"
)

// chainFlags keep the next night far off, so that none falls within a test.
func chainFlags(t testing.TB, config chain.Config) []string {
	return []string{"--chains", writeFile(t, "chains.json", jsonOf(object{"chains": []chain.Config{config}})),
		"--nightly-at", time.Now().UTC().Add(-time.Hour).Format("15:04")}
}

// awaitRun waits until there are count runs, and returns the newest once it has ended.
func (c client) awaitRun(count int) (run answer) {
	eventually(c.t, "a run", func() bool {
		runs := c.get("/v1/runs")
		run.body = runs.text("items.0")
		return len(runs.texts("items")) == count && run.text("finished_at") != ""
	})
	require.Equal(c.t, "done", run.text("status"), run.body)
	return run
}

// webhook refuses the first delivery, and passes on the others that are properly signed.
func webhook(t *testing.T, secret string) (url string, bodies <-chan string) {
	var deliveries atomic.Int32
	signed := make(chan string, 10)
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := must(io.ReadAll(r.Body))
		stamp, signature, _ := strings.Cut(strings.TrimPrefix(r.Header.Get("SymExplainer-Signature"), "t="), ",sha256=")
		mac := hmac.New(sha256.New, []byte(secret))
		fmt.Fprintf(mac, "%s.%s", stamp, body)
		assert.Equal(t, fmt.Sprintf("%x", mac.Sum(nil)), signature)
		if deliveries.Add(1) == 1 {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		signed <- string(body)
	}))
	t.Cleanup(receiver.Close)
	return receiver.URL, signed
}

func TestNightlyRuns(t *testing.T) {
	t.Parallel()
	world := chaintest.NewWorld(t)
	url, delivered := webhook(t, "shared secret")
	flags := append(chainFlags(t, world.Config()), "--webhook-url", url, "--webhook-secret", "shared secret")
	s := serve(t, flags...)
	worker := launch(t, append([]string{"worker", "--data-dir", s.dataDir}, flags...)...)
	firm := s.client("firm", "write")

	first := firm.awaitRun(1)
	require.Equal(t, "nightly", first.text("trigger"))
	require.JSONEq(t, `{"scanned": 5, "unverified": 1}`, first.text("summary.outcomes"))
	require.Equal(t, "1", first.text("summary.reused"), "a proxy and its implementation have one source")
	require.JSONEq(t, first.body, <-delivered)
	for address, rule := range map[string]string{world.Direct: "erc20/zero-transfer", world.FromFactory: "erc20/approval-event",
		world.Proxy: "erc20/return-value", world.Silent: "erc20/transfer-event"} {
		rules := firm.get("/v1/findings?chain=local&address=%s&run=%s", address, first.text("id")).texts("items.#.rule")
		require.NotEmpty(t, rules, rule)
		assert.Subset(t, []string{rule}, rules)
	}
	for _, address := range []string{world.Unverified, world.NonToken, world.Factory} {
		assert.Empty(t, firm.get("/v1/scans?address=%s", address).texts("items"))
	}

	// The service is down for three nights, in which a token is deployed and another verified.
	must(s.database().Pool.Exec(t.Context(), "update runs set due = due - interval '3 days'"))
	require.NoError(t, worker.signal(syscall.SIGTERM))
	require.NoError(t, s.signal(syscall.SIGTERM))
	late := world.Publish(world.New("UnverifiedToken"), "UnverifiedToken")
	world.Publish(world.Unverified, "UnverifiedToken")
	s.startAgain()
	second := firm.awaitRun(2)
	require.Equal(t, first.text("to"), second.text("from"))
	require.Equal(t, []string{"1", "1", "1"}, second.texts("summary.[new,retried,reused]"))
	require.ElementsMatch(t, []string{late, world.Unverified}, firm.get("/v1/findings?rule=erc20/approve-zero").texts("items.#.address"))

	findings := firm.get("/v1/findings").body
	for i, body := range []string{`{"chain": "local"}`, `{"chain": 31337, "from": 1, "to": 5}`} {
		s.admin.expect(202, "POST", "/v1/runs", body)
		require.JSONEq(t, "{}", firm.awaitRun(3+i).text("summary.outcomes"))
	}
	require.Equal(t, findings, firm.get("/v1/findings").body)
}

func TestScansByAddressAreSharedButWhoAskedIsNot(t *testing.T) {
	t.Parallel()
	explorer := chaintest.NewExplorer(t)
	token, vyper, unknown := "0x"+strings.Repeat("ab", 20), "0x"+strings.Repeat("cd", 20), "0x"+strings.Repeat("ef", 20)
	explorer.Verify(chaintest.Verified{Address: token, Name: "Coin", Sources: map[string]string{"Coin.sol": coin}})
	explorer.Verify(chaintest.Verified{Address: vyper, Name: "V", Language: "Vyper", Compiler: "0.3.10", Sources: map[string]string{"V.vy": "# V"}})
	config := explorer.Config()
	config.Nightly = false
	s := serve(t, chainFlags(t, config)...)
	ours, theirs := s.client("ours", "write"), s.client("theirs", "write")
	at := func(address string) string { return jsonOf(object{"chain": "local", "address": address}) }

	scan := ours.scan("", at("0x"+strings.ToUpper(token[2:])))
	require.ElementsMatch(t, coinRules, scan.texts(reportedRules))
	require.Contains(t, scan.text("report.notes"), "live state")
	theirs.expect(404, "GET", "/v1/scans/"+scan.text("id"), "")
	shared := theirs.get("/v1/findings?address=%s", token)
	require.ElementsMatch(t, coinRules, shared.texts("items.#.rule"))
	require.Equal(t, shared.body, ours.get("/v1/findings?scan=%s", scan.text("id")).body)

	finding := "/v1/findings/" + shared.text("items.0.id")
	ours.expect(200, "POST", finding+"/triage", `{"state": "confirmed", "comment": "ours alone"}`)
	require.Equal(t, []string{"open", "[]"}, theirs.get("%s", finding).texts("[triage,history]"))
	theirs.expect(403, "DELETE", "/v1/scans/"+shared.text("items.0.scan"), "")
	ours.expect(204, "DELETE", "/v1/scans/"+scan.text("id"), "")
	theirs.scan("", at(token))
	require.Equal(t, shared.body, theirs.get("/v1/findings").body)

	// New source at the address takes the old findings' place, and keeps their triage.
	explorer.Verify(chaintest.Verified{Address: token, Name: "Coin", Sources: map[string]string{"Coin.sol": "// Upgraded.\n" + coin}})
	theirs.scan("", at(token))
	require.Equal(t, []string{"confirmed", "open"}, ours.get("/v1/findings").texts("items.#.triage"))
	require.Len(t, ours.get("/v1/findings?superseded=true").texts("items"), 4)

	require.Equal(t, "not-solidity", ours.expect(422, "POST", "/v1/scans", at(vyper)).text("code"))
	require.Equal(t, "unverified", ours.expect(422, "POST", "/v1/scans", at(unknown)).text("code"))
	explorer.ThrottleEvery(1)
	require.Equal(t, "rate-limited", ours.expect(502, "POST", "/v1/scans?wait=3m", at(token)).text("code"))
}
