package server_test

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"go.uber.org/zap"

	"symexplainer/internal/cli"
	"symexplainer/internal/process"
	"symexplainer/internal/server"
	"symexplainer/internal/store"
)

//go:embed testdata/Coin.sol
var coin string

var coinRules = []string{"erc20/approval-event", "erc20/zero-transfer"}

const patience = 3 * time.Minute

// TestMain lets the test binary be the program, so that tests run, stop and kill real processes.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && !strings.HasPrefix(os.Args[1], "-") {
		os.Exit(cli.Main())
	}
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); name == "DATABASE_URL" || strings.HasPrefix(name, "SYMEXPLAINER_") {
			os.Unsetenv(name)
		}
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(25 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "still waiting for %s", what)
	}
}

// program is a server or a worker.
type program struct {
	t         testing.TB
	arguments []string
	logPath   string
	pid       int
	ended     <-chan error
}

func launch(t testing.TB, arguments ...string) *program {
	p := &program{t: t, arguments: arguments, logPath: filepath.Join(t.TempDir(), "log")}
	t.Cleanup(func() {
		if _ = p.signal(syscall.SIGTERM); t.Failed() {
			t.Log(regexp.MustCompile(`(?m)^.*"msg":"request".*\n`).ReplaceAllString(p.log(), ""))
		}
	})
	p.start()
	return p
}

func (p *program) log() string { return string(must(os.ReadFile(p.logPath))) }

func (p *program) start() {
	log := must(os.Create(p.logPath))
	defer log.Close()
	command := exec.Command(os.Args[0], p.arguments...)
	command.Stderr = log
	p.ended = must(process.Start(command, syscall.SIGKILL))
	p.pid = command.Process.Pid
	eventually(p.t, "the start", func() bool {
		require.Empty(p.t, p.ended, "it ended: %s", p.log())
		return strings.Contains(p.log(), `"msg":"ready"`)
	})
}

func (p *program) signal(signal syscall.Signal) error {
	if p.pid != 0 {
		_ = syscall.Kill(p.pid, signal)
	}
	p.pid = 0
	return <-p.ended
}

// service is a server with a data folder of its own.
type service struct {
	*program
	dataDir, url string
	admin        client
	document     gjson.Result
	schemas      *jsonschema.Compiler
}

func serve(t testing.TB, flags ...string) *service {
	s := &service{dataDir: t.TempDir()}
	s.program = launch(t, append([]string{"serve", "--listen", "127.0.0.1:0", "--data-dir", s.dataDir}, flags...)...)
	s.locate()
	s.admin = client{s, strings.TrimSpace(string(must(os.ReadFile(filepath.Join(s.dataDir, "admin.key")))))}
	document := must(s.admin.try("GET", "/openapi.json", ""))
	s.document, s.schemas = document.json(), jsonschema.NewCompiler()
	s.schemas.AssertFormat()
	require.NoError(t, s.schemas.AddResource("openapi.json", must(jsonschema.UnmarshalJSON(strings.NewReader(document.body)))))
	return s
}

func (s *service) locate() { s.url = regexp.MustCompile(`http://[\d.:]+`).FindString(s.log()) }

func (s *service) startAgain() {
	s.start()
	s.locate()
}

func (s *service) command(arguments ...string) string {
	var stdout, stderr bytes.Buffer
	status := cli.Run(s.t.Context(), append(arguments, "--data-dir", s.dataDir), nil, &stdout, &stderr)
	require.Zero(s.t, status, stderr.String())
	return strings.TrimSpace(stdout.String())
}

func (s *service) client(organisation, role string) client {
	return client{s, s.command("keys", "create", "--org", organisation, "--role", role, "--name", "tester")}
}

func (s *service) database() *store.Store {
	db, release, err := server.Database{DataDir: s.dataDir}.Open(s.t.Context(), false, zap.NewNop())
	require.NoError(s.t, err)
	s.t.Cleanup(release)
	return db
}

// conforms checks an answer against the OpenAPI document.
func (s *service) conforms(method, target string, got answer) {
	path, _, _ := strings.Cut(target, "?")
	path = regexp.MustCompile(`[0-9a-f]{8}-[0-9a-f-]{27}`).ReplaceAllString(path, "{id}")
	status := strconv.Itoa(got.status)
	if got.status >= 400 {
		status = "default"
	}
	steps := []string{"paths", path, strings.ToLower(method), "responses", status}
	mediaType, _, _ := strings.Cut(got.header.Get("Content-Type"), ";")
	if mediaType != "" {
		steps = append(steps, "content", mediaType)
	}
	described, pointer := s.document, "openapi.json#"
	for _, step := range steps {
		described, pointer = described.Map()[step], pointer+"/"+strings.ReplaceAll(step, "/", "~1")
	}
	require.True(s.t, described.Exists(), "the document lacks %v", steps)
	if described.Get("schema").Exists() {
		require.NoError(s.t, must(s.schemas.Compile(pointer+"/schema")).Validate(must(jsonschema.UnmarshalJSON(strings.NewReader(got.body)))))
	}
}

type client struct {
	*service
	key string
}

type answer struct {
	status int
	header http.Header
	body   string
}

func (a answer) json() gjson.Result      { return gjson.Parse(a.body) }
func (a answer) text(path string) string { return a.json().Get(path).String() }

func (a answer) texts(path string) []string {
	texts := []string{}
	for _, item := range a.json().Get(path).Array() {
		texts = append(texts, item.String())
	}
	return texts
}

func (c client) open(method, target, body string) (*http.Response, error) {
	request := must(http.NewRequestWithContext(c.t.Context(), method, c.url+target, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+c.key)
	// This is what curl --data-binary says of any body.
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return http.DefaultClient.Do(request)
}

func (c client) try(method, target, body string) (answer, error) {
	response, err := c.open(method, target, body)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return answer{response.StatusCode, response.Header, string(text)}, err
}

func (c client) do(method, target, body string) answer {
	got := must(c.try(method, target, body))
	c.conforms(method, target, got)
	return got
}

func (c client) expect(status int, method, target, body string) answer {
	c.t.Helper()
	got := c.do(method, target, body)
	require.Equal(c.t, status, got.status, "%s %s: %s", method, target, got.body)
	return got
}

func (c client) get(format string, arguments ...any) answer {
	c.t.Helper()
	return c.expect(200, "GET", fmt.Sprintf(format, arguments...), "")
}

func (c client) scan(query, body string) answer {
	c.t.Helper()
	return c.expect(201, "POST", "/v1/scans?wait=3m&"+query, body)
}

func jsonOf(value any) string { return string(must(json.Marshal(value))) }

type object = map[string]any

func writeFile(t testing.TB, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}
