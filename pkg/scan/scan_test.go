package scan_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/wanttest"
	"symexplainer/pkg/report"
	"symexplainer/pkg/scan"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/project"
	"symexplainer/pkg/solidity/source"
)

func TestCases(t *testing.T) { wanttest.Dir(t, "testdata") }

func open(t *testing.T, path string) *source.Input {
	t.Helper()
	input, err := project.Open(path)
	require.NoError(t, err)
	return input
}

// judged returns the report on the one token of a file in testdata.
func judged(t *testing.T, name string) report.Contract {
	t.Helper()
	return only(t, wanttest.Scanner(t).Scan(t.Context(), open(t, "testdata/"+name+".sol"), scan.Options{}))
}

func only(t *testing.T, result *report.Report) report.Contract {
	t.Helper()
	require.Nil(t, result.Error)
	require.Len(t, result.Contracts, 1)
	return result.Contracts[0]
}

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".sol")
	require.NoError(t, err)
	return string(text)
}

func judgedText(t *testing.T, text string) report.Contract {
	t.Helper()
	path := filepath.Join(t.TempDir(), "Coin.sol")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return only(t, wanttest.Scanner(t).Scan(t.Context(), open(t, path), scan.Options{}))
}

// extended judges the plain token with some more members.
func extended(t *testing.T, members string) report.Contract {
	t.Helper()
	return judgedText(t, read(t, "Plain")+"interface Oracle { function price() external view returns (uint256); }\ncontract Coin is Plain {"+members+"}")
}

// moving returns a transfer that runs some statements first.
func moving(first string) string {
	return "function _transfer(address from, address to, uint256 value) internal override {" + first + " super._transfer(from, to, value); }"
}

func calls(proof *report.Proof) (names []string) {
	for _, step := range proof.Steps {
		names = append(names, step.Function)
	}
	return names
}

func TestOnlyTokensAreJudged(t *testing.T) {
	assert.Equal(t, "Coin", judged(t, "code/neighbours").Name)
}

func TestFeeIsTheHighestThatCanBeSet(t *testing.T) {
	assert.Contains(t, judged(t, "traits/fee-on-transfer").Traits[0].Detail, " 1250 basis points")
}

func TestProofHasOnlyTheCallsThatItNeeds(t *testing.T) {
	proof := judged(t, "search/several-calls").Findings[0].Proof
	assert.Equal(t, []string{"constructor", "open", "setRate", "renounce", "transfer"}, calls(proof))
}

func TestTokenThatCannotMoveGetsANote(t *testing.T) {
	assert.Contains(t, strings.Join(judged(t, "code/never-opened").Notes, " "), "No call of `transfer` or `transferFrom` can ever succeed.")
	assert.Empty(t, judged(t, "Plain").Notes)
}

func TestUndecidedChecksGiveTheLine(t *testing.T) {
	for name, code := range map[string]string{"undecided/unmodelled": "create(", "traits/external-ledger": "ledger.held("} {
		lines := strings.Split(read(t, name), "\n")
		undecided := slices.DeleteFunc(judged(t, name).Checks, func(check report.Check) bool { return check.Verdict != report.Undecided })
		require.NotEmpty(t, undecided, name)
		for _, check := range undecided {
			require.NotNil(t, check.Location, check)
			assert.Contains(t, lines[check.Location.Line-1], code, check)
		}
	}
}

func TestNeeds(t *testing.T) {
	const gift = "totalSupply += 1; balanceOf[msg.sender] += 1;"
	for _, c := range []struct {
		name, members string
		want          report.Needs
	}{
		{"open to all", "function claim() external {" + gift + "}", report.Anyone},
		{"open to holders", "function claim() external { require(balanceOf[msg.sender] > 0);" + gift + "}", report.Anyone},
		{"the owner calls", "address admin = msg.sender; function claim() external { require(msg.sender == admin);" + gift + "}", report.Privileged},
		{"an immutable owner calls", "function claim() external onlyOwner {" + gift + "}", report.Privileged},
		{"the owner prepares", "bool on; function start() external onlyOwner { on = true; } function claim() external { require(on);" + gift + "}", report.Privileged},
		{"after the launch", "bool on; function start() external onlyOwner { on = true; }" + moving("require(on); require(value > 0);"), report.Anyone},
		{"the owner before a launch", "address admin = msg.sender;" + moving("require(msg.sender == admin); require(value > 0);"), report.Anyone},
		{"the owner sets a minimum", "uint256 least; function set(uint256 n) external onlyOwner { least = n; }" + moving("require(value >= least);"), report.Privileged},
		{"the owner opens a back door", `bool door; function unlock() external onlyOwner { door = true; }
			function transferFrom(address from, address to, uint256 value) external override returns (bool) {
				if (allowance[from][msg.sender] >= value) allowance[from][msg.sender] -= value; else require(door);
				_transfer(from, to, value);
				return true;
			}`, report.Privileged},
		{"an odd argument", "address keeper; constructor(address k) { keeper = k; } function claim() external { require(keeper == address(0));" + gift + "}", report.Deployment},
		{"an odd answer", "function claim() external { require(Oracle(address(0x123456)).price() == 77);" + gift + "}", report.OutsideContract},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			findings := extended(t, c.members).Findings
			require.Len(t, findings, 1)
			assert.Equal(t, c.want, findings[0].Needs)
		})
	}
}

func TestIDsSurviveReformatting(t *testing.T) {
	ids := func(text string) (ids []string) {
		for _, finding := range judgedText(t, text).Findings {
			ids = append(ids, finding.ID)
		}
		return ids
	}
	text := read(t, "code/solidity-0.4")
	before := ids(text)
	require.Len(t, slices.Compact(slices.Sorted(slices.Values(before))), 3)
	assert.ElementsMatch(t, before, ids("// A header.\n\n"+strings.NewReplacer("    ", "\t", " = ", " /* is */ =\n", "(", "( ", "\n", "\r\n").Replace(text)))
}

func TestReportIsTheSameOnAnyNumberOfGoroutines(t *testing.T) {
	scanner, names := wanttest.Scanner(t), []string{"code/tax-with-router", "code/solidity-0.4", "search/overflow", "invariants/counted-ids"}
	scanned := func(name string) string {
		text, err := json.Marshal(scanner.Scan(t.Context(), open(t, "testdata/"+name+".sol"), scan.Options{}))
		assert.NoError(t, err)
		return string(text)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := map[string]string{}
	for _, name := range names {
		alone[name] = scanned(name)
	}
	runtime.GOMAXPROCS(4)
	var group sync.WaitGroup
	for _, name := range slices.Repeat(names, 2) {
		group.Go(func() { assert.Equal(t, alone[name], scanned(name), name) })
	}
	group.Wait()
}

func TestCancelledScanProvesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	contract := only(t, wanttest.Scanner(t).Scan(ctx, open(t, "testdata/search/aliasing.sol"), scan.Options{}))
	require.NotEmpty(t, contract.Checks)
	for _, check := range contract.Checks {
		// Declarations are read, and need no run.
		if !strings.HasSuffix(check.Rule, "interface") {
			assert.Equal(t, report.Undecided, check.Verdict, check)
			assert.NotEmpty(t, check.Reason, check)
		}
	}
}

func TestMissingZ3SaysHowToGetIt(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := scan.New(nil)
	require.ErrorIs(t, err, smt.ErrNoZ3)
	assert.ErrorContains(t, err, "install")
}
