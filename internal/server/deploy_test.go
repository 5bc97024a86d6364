package server_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/chain"
	"symexplainer/internal/cli"
)

const root = "../../"

func TestTheDeploymentUsesRealFlags(t *testing.T) {
	var help bytes.Buffer
	for _, command := range []string{"serve", "worker"} {
		require.Zero(t, cli.Run(t.Context(), []string{command, "--help"}, nil, &help, io.Discard))
	}
	used := 0
	for _, pattern := range []string{"Dockerfile", "*.yaml", "kubernetes/*.yaml"} {
		for _, path := range must(filepath.Glob(root + "deploy/" + pattern)) {
			for _, match := range regexp.MustCompile(`SYMEXPLAINER_(\w+)|\[(?:serve|worker), --([\w-]+)`).FindAllStringSubmatch(string(must(os.ReadFile(path))), -1) {
				assert.Contains(t, help.String(), " --"+strings.ReplaceAll(strings.ToLower(match[1]+match[2]), "_", "-")+" ", path)
				used++
			}
		}
	}
	require.NotZero(t, used)
	require.NotEmpty(t, must(chain.Load(root+"deploy/chains.json")).Clients())
}

func TestTheManualListsEveryRoute(t *testing.T) {
	t.Parallel()
	manual := string(must(os.ReadFile(root + "docs/api.md")))
	for _, operation := range serve(t, "--jobs", "0").operations() {
		assert.Contains(t, manual, "`"+operation+"`")
	}
}
