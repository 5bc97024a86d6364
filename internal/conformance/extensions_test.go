package conformance_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/evmtest"
	"symexplainer/pkg/scan"
	"symexplainer/pkg/semantic"
)

// Each file's name starts with the standard that OpenZeppelin implements in it.
func TestOpenZeppelinConformsToTheFurtherStandards(t *testing.T) {
	packs, err := semantic.Shipped()
	require.NoError(t, err)
	// Traits are no findings, and the search for them takes long in a vault.
	for i, pack := range packs {
		rulesOnly := *pack
		rulesOnly.Traits, packs[i] = nil, &rulesOnly
	}
	scanner, err := scan.New(packs)
	require.NoError(t, err)
	t.Cleanup(scanner.Close)

	files, err := filepath.Glob("testdata/extensions/*.sol")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			standard, _, _ := strings.Cut(filepath.Base(file), "-")
			result := scanner.Scan(t.Context(), evmtest.Input(t, file, nil), scan.Options{Timeout: time.Hour})
			require.Empty(t, result.Errors())
			require.Len(t, result.Contracts, 1)
			assert.Contains(t, result.Contracts[0].Standards, standard)
			assert.Empty(t, violations(result))
			assert.Empty(t, undecided(result))
		})
	}
}
