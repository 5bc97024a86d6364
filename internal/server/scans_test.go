package server_test

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"symexplainer/internal/cli"
)

const reportedRules = "report.contracts.0.findings.#.rule"

func zipOf(files map[string]string) string {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for name, text := range files {
		must(io.WriteString(must(writer.Create(name)), text))
	}
	must(0, writer.Close())
	return archive.String()
}

func TestAScanAgreesWithTheCLIAndOutlivesARestart(t *testing.T) {
	t.Parallel()
	s := serve(t)
	keyFile := filepath.Join(s.dataDir, "admin.key")
	require.Equal(t, os.FileMode(0o600), must(os.Stat(keyFile)).Mode())

	var local bytes.Buffer
	require.Equal(t, 1, cli.Run(t.Context(), []string{"scan", "--format", "json", "testdata/Coin.sol"}, nil, &local, io.Discard))
	scan := s.admin.scan("name=testdata/Coin.sol", coin)
	id := scan.text("id")
	require.Equal(t, "done", scan.text("status"))
	require.ElementsMatch(t, coinRules, scan.texts(reportedRules))
	require.JSONEq(t, gjson.Get(local.String(), "contracts").Raw, scan.text("report.contracts"))
	require.Equal(t, id, s.admin.scan("name=testdata/Coin.sol", coin).text("id"))

	before := s.admin.get("/v1/findings").body
	require.NoError(t, s.signal(syscall.SIGTERM))
	require.NoFileExists(t, filepath.Join(s.dataDir, "postgres", "cluster", "postmaster.pid"))
	require.Contains(t, s.command("keys", "list"), "admin.key", "keys work while the server is down")
	s.startAgain()
	require.Equal(t, before, s.admin.get("/v1/findings").body)
	require.Equal(t, scan.body, s.admin.get("/v1/scans/%s", id).body)

	for format, part := range map[string]string{"text": "erc20/zero-transfer", "json": `"schema": 1`, "jsonl": `"schema":1`,
		"sarif": "2.1.0", "markdown": "## ", "html": "<!doctype html>", "fragment": `class="report"`} {
		assert.Contains(t, s.admin.get("/v1/scans/%s/report?format=%s", id, format).body, part)
	}
	found := s.admin.get("/v1/findings?rule=erc20/zero-transfer&text=coin+transferFrom&evidence=replayed&code_hash=%x", sha256.Sum256([]byte(coin)))
	require.Equal(t, []string{"35"}, found.texts("items.#.location.line"))
	require.NotEmpty(t, s.admin.get("/v1/findings/%s", found.text("items.0.id")).text("detail.proof.steps"))
	test := s.admin.get("/v1/findings/%s/test", found.text("items.0.id"))
	require.Contains(t, test.body, "function test")
	require.Contains(t, test.header.Get("Content-Disposition"), ".t.sol")
	require.Equal(t, coinRules, s.admin.get("/v1/findings/counts?by=rule").texts("items.#.rule"))
	require.Equal(t, []string{"Coin"}, s.admin.get("/v1/contracts?standard=erc20&scan=%s", id).texts("items.#.name"))

	s.admin.expect(200, "POST", "/v1/findings/"+found.text("items.0.id")+"/triage", `{"state": "accepted", "comment": "by design"}`)
	edited := s.admin.scan("name=testdata/Coin.sol", "\n\n// An unrelated edit.\n"+coin)
	require.Equal(t, []string{"erc20/zero-transfer"}, s.admin.get("/v1/findings?triage=accepted&scan=%s", edited.text("id")).texts("items.#.rule"))
	s.admin.expect(204, "DELETE", "/v1/scans/"+id, "")
	require.Equal(t, []string{edited.text("id"), edited.text("id")}, s.admin.get("/v1/findings").texts("items.#.scan"))
	require.Contains(t, s.admin.get("/metrics").body, `symexplainer_scans_total{outcome="done"} 1`)
}

func TestEveryFormOfUpload(t *testing.T) {
	t.Parallel()
	s := serve(t)
	heir := `pragma solidity ^0.8.20; import "./Coin.sol"; contract Heir is Coin {}`
	for name, body := range map[string]string{
		"as Windows saves it": "\uFEFF// caf\xe9\r\n" + strings.TrimSpace(strings.NewReplacer("\n", "\r\n", "    ", "\t").Replace(coin)),
		"no pragma":           strings.Replace(coin, "pragma solidity ^0.8.20;", "", 1),
		"ignore comments":     strings.Replace(coin, `move");`, `move"); // symexplainer:ignore erc20/zero-transfer nothing to see`, 1),
		"source":              jsonOf(object{"source": coin}),
		"sources":             jsonOf(object{"sources": object{"Coin.sol": coin, "Heir.sol": heir}}),
		"standard JSON":       jsonOf(object{"language": "Solidity", "sources": object{"Coin.sol": object{"content": coin}}}),
		"archive":             zipOf(map[string]string{"token/foundry.toml": "", "token/src/Coin.sol": coin, "token/src/Heir.sol": heir}),
	} {
		scan := s.admin.scan("", body)
		assert.ElementsMatch(t, coinRules, scan.texts(reportedRules), name)
		assert.NotContains(t, scan.body, `"suppressed"`, name)
	}
	queued := s.admin.expect(202, "POST", "/v1/scans?wait=0&check_fixes=true", coin)
	require.Contains(t, s.admin.get("%s?wait=3m", queued.header.Get("Location")).texts("report.contracts.0.findings.#.fix.checked"), "true")
}

func TestBadInput(t *testing.T) {
	t.Parallel()
	s := serve(t, "--max-body", "1")
	onDisk := writeFile(t, "Coin.sol", coin)
	for body, want := range map[string]string{
		"contract C {\n  uint x = ;\n}":                             "syntax upload.sol:2:",
		"\nimport \"" + onDisk + "\"; contract C is Coin {}":        "missing-import upload.sol:2:",
		"\nimport \"./testdata/Coin.sol\"; contract C is Coin {}\n": "missing-import upload.sol:2:",
		"":                        "empty ",
		"\x7fELF\x02\x00\x00\x00": "binary ",
		`{"sources": `:            "syntax ",
	} {
		problem := s.admin.expect(422, "POST", "/v1/scans?wait=3m", body)
		assert.Contains(t, problem.text("code")+" "+problem.text("detail"), want)
		assert.Equal(t, "failed", s.admin.get("/v1/scans/%s", problem.text("scan")).text("status"))
	}
	s.admin.expect(413, "POST", "/v1/scans", strings.Repeat(" ", 1<<20+1))
	address := "0x" + strings.Repeat("ab", 20)
	for _, body := range []object{{"source": 1}, {"address": address}, {"chain": "nowhere", "address": address},
		{"chain": 1, "address": "0x12"}, {"chain": "nowhere", "address": address, "url": s.url}} {
		s.admin.expect(400, "POST", "/v1/scans", jsonOf(body))
	}
	s.admin.expect(400, "POST", "/v1/scans?standard=erc0", coin)
	s.admin.expect(400, "POST", "/v1/scans?wait=1h", coin)
	for _, query := range []string{"sevrity=high", "severity=dire", "limit=0", "limit=1001", "cursor=x", "since=yesterday", "text=%00", "rule=%ff", "%zz"} {
		s.admin.expect(400, "GET", "/v1/findings?"+query, "")
	}
	require.Empty(t, s.admin.get("/v1/findings?text=%s&rule=%[1]s", url.QueryEscape(`'); drop table scans; -- %s \`)).texts("items"))
	require.Equal(t, "not-found", must(s.admin.try("GET", "/v1/nothing", "")).text("code"))
	require.Equal(t, 405, must(s.admin.try("PUT", "/v1/scans", "")).status)
	s.admin.scan("", coin)
}

// hostile is markup, a formula and terminal escapes at once.
const hostile = "=1+1;@A1 <img src=x onerror=document.title='owned'> \x1b[2J\u009b\u202e"

func hostileUpload() string {
	source := strings.Replace(coin, `"nothing to move");`, `"<script>document.title='owned'</script>\x1b[2J\x00"); // `+hostile, 1)
	return jsonOf(object{"sources": object{hostile + ".sol": source}})
}

func TestAStrangersTextStaysText(t *testing.T) {
	t.Parallel()
	s := serve(t)
	id := s.admin.scan("name="+url.QueryEscape(hostile), hostileUpload()).text("id")
	finding := s.admin.get("/v1/findings?rule=erc20/zero-transfer").text("items.0.id")
	s.admin.expect(200, "POST", "/v1/findings/"+finding+"/triage", jsonOf(object{"state": "confirmed", "comment": hostile}))

	for _, target := range []string{"/v1/scans", "/v1/scans/" + id, "/v1/findings", "/v1/findings/" + finding, "/v1/findings/" + finding + "/test",
		"/v1/findings/export", "/v1/findings/export?format=jsonl", "/v1/scans/" + id + "/report?format=text",
		"/v1/scans/" + id + "/report?format=html", "/v1/scans/" + id + "/report?format=fragment"} {
		got := s.admin.get("%s", target)
		assert.False(t, strings.ContainsAny(got.body, "\x1b\x00\u009b\u202e"), target)
		assert.Equal(t, "nosniff", got.header.Get("X-Content-Type-Options"))
		if strings.Contains(got.header.Get("Content-Type"), "html") {
			assert.NotRegexp(t, "<img|<script", got.body, target)
		}
	}
	rows := must(csv.NewReader(strings.NewReader(s.admin.get("/v1/findings/export").body)).ReadAll())
	require.Len(t, rows, 1+len(coinRules))
	require.Contains(t, strings.Join(rows[1], ","), ",'=1+1;'@A1 ")
	require.NotContains(t, s.log(), "owned")
}

func TestAScanPastALimitFailsAlone(t *testing.T) {
	t.Parallel()
	s := serve(t, "--max-time", "1us")
	problem := s.admin.expect(422, "POST", "/v1/scans?wait=3m", coin)
	require.Equal(t, "limit", problem.text("code"))
	s.admin.get("/readyz")
}

const ownPack = `standard frugal "Frugal ERC-20"
  link "https://example.org/frugal"
  made "Written for this test."
  extends erc20
  offers 1 of approve

rule frugal/large-approval low should
  title "an approval exceeds the supply"
  clause "No allowance is above the supply."
  on approve(address spender, uint256 value)
    never succeeds and value > totalSupply()
    story "The approval of {value} goes through."
    blame write allowance(caller, spender)
  remedy "Refuse it."
`

func TestAnOperatorsOwnRules(t *testing.T) {
	t.Parallel()
	s := serve(t, "--rules", filepath.Dir(writeFile(t, "frugal.rules", ownPack)))
	require.Contains(t, s.admin.get("/v1/rules").texts("items.#.id"), "frugal/large-approval")
	s.admin.scan("", coin)
	require.Equal(t, []string{"frugal/large-approval"}, s.admin.get("/v1/findings?standard=frugal").texts("items.#.rule"))
}
