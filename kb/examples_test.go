package kb_test

import (
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/evmtest"
	"symexplainer/internal/wanttest"
	"symexplainer/kb"
	"symexplainer/pkg/semantic"
)

func examples(t *testing.T) map[string]string {
	texts := map[string]string{}
	for _, name := range wanttest.Files(t, "examples") {
		text, err := fs.ReadFile(kb.Examples, "examples/"+name)
		require.NoError(t, err)
		texts[name] = string(text)
	}
	return texts
}

func TestEveryRuleHasABadAndAGoodExample(t *testing.T) {
	packs, err := semantic.Shipped()
	require.NoError(t, err)
	texts := examples(t)
	for _, pack := range packs {
		for _, rule := range pack.Rules {
			want := "// want " + rule.ID + " "
			assert.Contains(t, texts[rule.ID+".bad.sol"], want)
			assert.NotEmpty(t, texts[rule.ID+".good.sol"], rule.ID)
			assert.NotContains(t, texts[rule.ID+".good.sol"], want)
		}
	}
}

func TestExamplesCompile(t *testing.T) {
	evmtest.NodeModules(t)
	_, err := evmtest.Compile(t.Context(), examples(t))
	require.NoError(t, err)
}

func TestExamplesGiveTheFindingsThatTheyState(t *testing.T) { wanttest.Dir(t, "examples") }
