package semantic

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "write shipped.snapshot anew")

func TestSnapshotIsCurrent(t *testing.T) {
	parsed, err := load(nil)
	require.NoError(t, err)
	encoded := snapshotCodec().Encode(&parsed)
	if *update {
		require.NoError(t, os.WriteFile("shipped.snapshot", encoded, 0o600))
		return
	}
	require.True(t, bytes.Equal(encoded, []byte(snapshot)), "a pack or the checker has changed, which slows each scan: run `go generate ./pkg/semantic`")

	restored, current := restoreShipped()
	require.True(t, current)
	require.True(t, bytes.Equal(snapshotCodec().Encode(&restored), []byte(snapshot)), "the same values, with the same pointers shared")
}

func TestSnapshotOfOtherTypesIsNotUsed(t *testing.T) {
	var other []*Rule
	require.False(t, snapshotCodec().Decode(snapshot, &other))
}

// BenchmarkRestoreShipped gives the cost for a cold process with -benchtime 1x.
func BenchmarkRestoreShipped(b *testing.B) {
	for b.Loop() {
		_, current := restoreShipped()
		require.True(b, current)
	}
}
