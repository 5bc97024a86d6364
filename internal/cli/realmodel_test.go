//go:build llm

package cli_test

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/llm"
	"symexplainer/pkg/report"
)

const smallModel = "SmolLM2-135M-Instruct"

// serveSmallModel starts llama.cpp on the model that `scripts/setup.sh llama` fetches.
func serveSmallModel(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	server := exec.CommandContext(t.Context(), "llama-server", "--model", filepath.Join("../../.tools", smallModel+".gguf"),
		"--host", "127.0.0.1", "--port", strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), "--ctx-size", "8192", "--parallel", "1", "--seed", "1", "--verbosity", "1",
		// conda-forge's build has no vector instructions, so attention is left to its BLAS.
		"--flash-attn", "off", "--cache-type-k", "f32", "--cache-type-v", "f32")
	server.Stderr = t.Output()
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	require.Eventually(t, func() bool {
		response, err := http.Get(fmt.Sprintf("http://%s/health", listener.Addr()))
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	}, 2*time.Minute, 200*time.Millisecond)

	for name, value := range map[string]string{
		"MODEL": smallModel, "BASE_URL": fmt.Sprintf("http://%s/v1", listener.Addr()), "PRICE": "0,0", "PARALLEL": "1", "TIMEOUT": "20m", "REPLY_TOKENS": "300", "STRATEGY": "zero-shot",
	} {
		t.Setenv("SYMEXPLAINER_LLM_"+name, value)
	}
}

// TestARealModel asks for no skill. It checks that a real server takes each request, and that the
// program copes with what comes back. The log shows what the model achieved.
func TestARealModel(t *testing.T) {
	if os.Getenv("SYMEXPLAINER_LLM_MODEL") == "" {
		serveSmallModel(t)
	}
	// answered returns the status of a command that only the model's answers may fail.
	answered := func(d desk, line string) int {
		status, stdout, stderr := d.run(line)
		d.Logf("symexplainer %s: status %d\n%s%s", line, status, stderr, stdout)
		assert.NotRegexp(d, "the server refused|"+llm.ErrUnavailable.Error()+"|"+llm.ErrCap.Error(), stdout+stderr)
		if status == 2 {
			assert.Contains(d, stderr, llm.ErrRejected.Error())
		} else {
			assert.Regexp(d, `[1-9][\d,]* tokens`, stdout+stderr)
		}
		return status
	}

	t.Run("scan", func(t *testing.T) {
		d := newDesk(t)
		plain, advised := document[report.Report](d, 1, "scan --llm-model= Bad.sol"), document[report.Report](d, 1, "scan Bad.sol")
		finding := advised.Contracts[0].Findings[0]
		t.Logf("%+v\nopinion: %+v\nexplanation: %+v", advised.Model, finding.Opinion, finding.Narrative)
		assert.Positive(t, advised.Model.CompletionTokens)
		for _, skipped := range advised.Model.Skipped {
			assert.Regexp(t, "^patch for|"+llm.ErrRejected.Error(), skipped)
		}
		assert.Equal(t, withoutModel(plain.Contracts), withoutModel(advised.Contracts))
	})
	t.Run("extract", func(t *testing.T) {
		if d := newDesk(t); answered(d, "rules extract --reference Good.sol capped.md") != 2 {
			t.Log(d.read("rules/capped.rules"))
			d.expect(0, "scan --llm-model= --allow-undecided --rules rules Good.sol")
		}
	})
	t.Run("classify", func(t *testing.T) { answered(newDesk(t), "review --mode classify Over.sol") })
	t.Run("audit", func(t *testing.T) { answered(newDesk(t), "review --turns 4 Over.sol") })
}
