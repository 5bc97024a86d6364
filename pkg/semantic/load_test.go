package semantic

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func folder(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

func TestShippedRulesAreComplete(t *testing.T) {
	packs, err := Shipped()
	require.NoError(t, err)
	require.Equal(t, "erc20", packs[0].ID)
	for _, pack := range packs {
		for _, rule := range pack.Rules {
			assert.Regexp(t, "^https://", rule.Link, rule.ID)
			for _, c := range rule.Cases {
				assert.NotEmpty(t, c.Story, rule.ID)
			}
		}
	}
}

func TestLoadAddsAndReplacesPacks(t *testing.T) {
	before, err := Shipped()
	require.NoError(t, err)
	packs, err := Load(folder(t, map[string]string{
		"a.rules":   `standard a "A" extends b let more = cap() - held`,
		"b.rules":   "\ufeffstandard b \"B\"\r\n# caf\xe9\r\nextends erc20\r\nfunction cap() view returns (uint256)\r\n",
		"20.rules":  before[0].Text + "\nlet extra = 1",
		"notes.txt": "not a pack",
	}))
	require.NoError(t, err)
	require.Len(t, packs, len(before)+2)
	assert.Same(t, packs[1], packs[0].Extends[0])
	assert.Same(t, packs[2], packs[1].Extends[0])
	assert.Contains(t, packs[2].Text, "let extra")
	assert.NotEqual(t, Hash(before), Hash(packs[2:]))
	assert.Equal(t, Hash(packs[:2]), Hash([]*Pack{packs[1], packs[0]}))
}

func TestLoadErrors(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"b.rules:1:24: a ends up extending itself": {"a.rules": `standard a "A" extends b`, "b.rules": `standard b "B" extends a`},
		"b.rules:1:1: the standard a is also in":   {"a.rules": `standard a "A"`, "b.rules": `standard a "B"`},
		"a.rules:1:1: expected 'standard'":         {"a.rules": ""},
		"has no *.rules file":                      {},
	} {
		_, err := Load(folder(t, files))
		assert.ErrorContains(t, err, want)
	}
	_, err := Load(filepath.Join(t.TempDir(), "missing"))
	assert.ErrorIs(t, err, os.ErrNotExist)
}

// BenchmarkParseShipped gives the cost for a cold process with -benchtime 1x.
func BenchmarkParseShipped(b *testing.B) {
	for b.Loop() {
		_, err := load(nil)
		require.NoError(b, err)
	}
}
