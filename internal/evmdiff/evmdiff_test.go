// Package evmdiff_test runs the same calls on the replay and on go-ethereum with solc's bytecode.
// It is all tests, so that go-ethereum, which is LGPL, cannot end up in the program.
package evmdiff_test

import (
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/evmtest"
	"symexplainer/pkg/solidity"
)

var (
	folders       = flag.String("diff.dir", "", "the folders or files to compare, separated by spaces")
	sample        = flag.Int("diff.sample", 0, "take only this many of their files, at random")
	sequences     = flag.Int("diff.sequences", 3, "the sequences for each contract")
	length        = flag.Int("diff.calls", 60, "the calls in each sequence, besides getters")
	symbolicEvery = flag.Int("diff.symbolic", 4, "run one in this many calls on unknowns too")
)

func TestMain(m *testing.M) { evmtest.Main(m) }

// eachContract visits a file's contracts that nothing inherits from. Those that need a library
// linked have no creation code.
func eachContract(t *testing.T, file string, visit func(contract *solidity.Contract, creation []byte)) error {
	t.Helper()
	input := evmtest.Input(t, file, nil)
	compiled, err := evmtest.Compile(t.Context(), map[string]string{"Source.sol": input.Roots[0].Text})
	if err != nil {
		return err
	}
	program := solidity.Load(input)
	require.Empty(t, program.Broken)
	for _, contract := range program.Contracts {
		if !contract.Inherited && contract.Span.File == input.Roots[0] {
			visit(contract, compiled[contract.Name].Creation)
		}
	}
	return nil
}

func compareSequences(t *testing.T, contract *solidity.Contract, creation []byte, calls int, counts *tally) bool {
	t.Helper()
	for seed := range uint64(*sequences) {
		if !assert.NoError(t, compare(t.Context(), contract.Lower(), creation, seed, calls, counts), "%s, seed %d", contract.Name, seed) {
			return false
		}
	}
	return true
}

// A new case is a contract in testdata. Each of its functions must succeed at least once.
func TestFixtures(t *testing.T) {
	files, err := filepath.Glob("testdata/*.sol")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			require.NoError(t, eachContract(t, file, func(contract *solidity.Contract, creation []byte) {
				counts, entries := newTally(), contract.Outline().Entries
				if compareSequences(t, contract, creation, 20*len(entries), counts) {
					assert.Empty(t, counts.cuts, contract.Name)
					for _, entry := range entries {
						assert.True(t, counts.succeeded[entry.Signature()], "%s.%s never succeeded", contract.Name, entry.Name)
					}
				}
			}))
		})
	}
}

func TestADifferenceIsSeen(t *testing.T) {
	const file = "testdata/storage.sol"
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	other := evmtest.MustCompile(t, strings.Replace(string(text), "small += ", "small -= ", 1))
	require.NoError(t, eachContract(t, file, func(contract *solidity.Contract, _ []byte) {
		if contract.Name == "Packing" {
			assert.ErrorContains(t, compare(t.Context(), contract.Lower(), other[contract.Name].Creation, 0, 200, newTally()), "differs")
		}
	}))
}

func chosenFiles() (files []string) {
	for _, path := range strings.Fields(*folders) {
		found, _ := filepath.Glob(filepath.Join(path, "*.sol"))
		if files = append(files, found...); strings.HasSuffix(path, ".sol") {
			files = append(files, path)
		}
	}
	if *sample > 0 && *sample < len(files) {
		rand.New(rand.NewPCG(1, 0)).Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
		files = files[:*sample]
	}
	return files
}

func TestFolder(t *testing.T) {
	if *folders == "" {
		t.Skip("for make evm-diff")
	}
	counts, outcomes, files := newTally(), map[string]int{}, chosenFiles()
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			err := eachContract(t, file, func(contract *solidity.Contract, creation []byte) {
				switch before := counts.deployments; {
				case len(creation) == 0:
					outcomes["contracts need a library linked"]++
				case !compareSequences(t, contract, creation, *length, counts):
					outcomes["contracts differ"]++
				case counts.deployments == before:
					outcomes["contracts were never deployed"]++
				default:
					outcomes["contracts agree"]++
				}
			})
			if err != nil {
				outcomes["files do not compile"]++
				t.Skipf("%.300s", err)
			}
		})
	}
	t.Logf("%d files, %d deployments, %d calls compared (%d reverted, %d on unknowns too), %d events, %d outside calls",
		len(files), counts.deployments, counts.calls, counts.reverts, counts.symbolic, counts.events, counts.outsideCalls)
	for _, outcome := range slices.Sorted(maps.Keys(outcomes)) {
		t.Logf("%6d %s", outcomes[outcome], outcome)
	}
	for _, reason := range slices.Sorted(maps.Keys(counts.cuts)) {
		t.Logf("%6d calls left out: %s", counts.cuts[reason], reason)
	}
}
