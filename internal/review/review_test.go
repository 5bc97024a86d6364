package review_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/llm"
	"symexplainer/internal/llm/llmtest"
	"symexplainer/internal/review"
	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/project"
	"symexplainer/pkg/solidity/source"
)

type object = llmtest.Object

const bank = `import "lib/guard/Owned.sol";
contract Bank is Owned {
    mapping(address => uint256) balances; // SWC-107 is below
    function withdraw() public {
        msg.sender.call{value: balances[msg.sender]}("");
        balances[msg.sender] = 0;
    }
    function sweep() public onlyOwner { payable(owner).transfer(1); }
}`

const owned = "contract Owned {\n address owner;\n modifier onlyOwner { require(msg.sender == owner); _; }\n}"

func bankInput(t *testing.T) *source.Input {
	input, err := project.FromSources("bank", map[string]string{"src/Bank.sol": bank, "lib/guard/Owned.sol": owned}, nil)
	require.NoError(t, err)
	return input
}

func call(tool, path, pattern string) object {
	return object{"tool": tool, "path": path, "pattern": pattern, "first_line": 0, "last_line": 0}
}

func finding(function string, first, last int, cause string) object {
	return object{"file": "src/Bank.sol", "function": function, "first_line": first, "last_line": last,
		"root_cause": cause, "scenario": "Mallory deposits 1 and takes 2.", "loss": "Depositors lose ether.", "severity": "high"}
}

// turn sorts calls, findings and dismissals into a model's answer.
func turn(parts ...object) llmtest.Reply {
	answer := object{"notes": ""}
	for member, sign := range map[string]string{"calls": "tool", "findings": "root_cause", "dismissed": "suspicion"} {
		list := []object{}
		for _, part := range parts {
			if part[sign] != nil {
				list = append(list, part)
			}
		}
		answer[member] = list
	}
	return llmtest.JSON(answer)
}

var readBank = turn(call("read", "src/Bank.sol", ""))

func run(t *testing.T, input *source.Input, options review.Options, model llmtest.Model) (*review.Result, *llmtest.Server) {
	server := llmtest.New(t, model)
	result, err := review.Run(t.Context(), server.Job(), input, options)
	require.NoError(t, err)
	return result, server
}

func TestTheToolLoop(t *testing.T) {
	proved := &report.Report{Contracts: []report.Contract{{Name: "Bank", Findings: []report.Finding{{Title: "zero is refused"}}}}}
	result, server := run(t, bankInput(t), review.Options{Proved: proved}, llmtest.Script(
		turn(call("list_files", "", ""), call("structure", "src/Bank.sol", ""), call("grep", "lib", `msg\.sender`), call("read", "./lib/guard/Owned.sol", ""), call("grep", "", "(")),
		turn(finding("withdraw", 8, 8, "Reentrancy."), finding("withdraw", 90, 91, "Invented.")),
		turn(finding("Bank.withdraw()", 5, 6, "Reentrancy.\nerror: \x1b[2J"),
			object{"suspicion": "Anyone can sweep.", "file": "lib/guard/Owned.sol", "line": 3, "code": "modifier onlyOwner { require(msg.sender == owner); _; }"}),
	))
	requests := server.Requests()
	require.Len(t, requests, 3)
	assert.Contains(t, requests[0].Last(), "zero is refused")
	for _, want := range []string{
		"lib/guard/Owned.sol (4 lines, dependency)", "2-9| contract Bank is Owned\n", "  8-8| function sweep() public onlyOwner\n",
		"lib/guard/Owned.sol:3| modifier", "2| address owner;", "Call 5 failed: error parsing regexp",
	} {
		assert.Contains(t, requests[1].Last(), want)
	}
	assert.Contains(t, requests[2].Last(), `lines 8 to 8 of src/Bank.sol are not in "withdraw"`)
	assert.Contains(t, requests[2].Last(), "has no lines 90 to 91")

	require.Len(t, result.Findings, 1)
	found := result.Findings[0]
	assert.Equal(t, []any{"model-opinion", "Bank", "withdraw", 5, 6}, []any{found.Evidence, found.Contract, found.Function, found.Location.Line, found.Location.EndLine})
	assert.Equal(t, 3, result.Dismissed[0].BlockedAt.Line)
	assert.True(t, result.Complete)
	assert.Contains(t, result.Text(), "opinion[high]: Reentrancy. error: <U+001B>[2J\n")
	assert.Contains(t, result.Text(), "3000 tokens in, 300 out, $0.0090")
}

func TestToolsStayInTheProject(t *testing.T) {
	top := t.TempDir()
	for name, text := range map[string]string{
		"outside/Private.sol":       "contract Private { uint hush; }",
		"node_modules/dep/Dep.sol":  "contract Dep { uint hoisted; }",
		"project/hardhat.config.js": "",
		"project/.env":              "hush",
		"project/contracts/App.sol": `import "../../outside/Private.sol"; import "dep/Dep.sol"; contract App {}`,
	} {
		require.NoError(t, os.MkdirAll(filepath.Join(top, filepath.Dir(name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(top, name), []byte(text), 0o600))
	}
	require.NoError(t, os.Symlink(filepath.Join(top, "outside/Private.sol"), filepath.Join(top, "project/contracts/Link.sol")))
	require.NoError(t, os.Symlink(filepath.Join(top, "outside"), filepath.Join(top, "project/contracts/dir")))
	t.Chdir(filepath.Join(top, "project/contracts"))

	for _, name := range []string{"..", ".", "App.sol", filepath.Join(top, "project")} {
		input, err := project.Open(name)
		require.NoError(t, err)
		result, server := run(t, input, review.Options{Allow: review.Confine(input)}, llmtest.Script(
			turn(call("read", "../outside/Private.sol", ""), call("read", "contracts/Link.sol", ""), call("read", "contracts/dir/Private.sol", ""),
				call("read", filepath.Join(top, "outside/Private.sol"), ""), call("read", ".env", ""), call("grep", "", "uint|App")),
			turn(),
		))
		replies := server.Requests()[1].Last()
		assert.Equal(t, 5, strings.Count(replies, "is not a file of the project"), name)
		assert.NotContains(t, replies, "hush")
		assert.Contains(t, replies, "hoisted")
		assert.Contains(t, replies, "contract App")
		assert.Contains(t, strings.Join(result.Notes, "\n"), "lies outside the project")
	}
}

func TestAnAuditThatStopsEarlyKeepsItsFindingsAndSaysSo(t *testing.T) {
	found := turn(call("read", "src/Bank.sol", ""), finding("withdraw", 5, 6, "Reentrancy."))
	for want, c := range map[string]struct {
		replies  []llmtest.Reply
		requests int
	}{
		"not done after 38 turns":    {[]llmtest.Reply{found}, review.MaxTurns},
		"unavailable":                {[]llmtest.Reply{found, {Status: 404, Body: "gone"}}, 2},
		"no valid place was dropped": {[]llmtest.Reply{found, turn(finding("nowhere", 1, 2, "Invented."))}, 5},
		"without reading any code":   {[]llmtest.Reply{turn(finding("withdraw", 5, 6, "A guess."))}, 1},
	} {
		result, server := run(t, bankInput(t), review.Options{}, llmtest.Script(c.replies...))
		assert.False(t, result.Complete)
		assert.Len(t, result.Findings, 1)
		assert.Contains(t, result.Model.Skipped[0], want)
		assert.Len(t, server.Requests(), c.requests)
	}

	server := llmtest.New(t, llmtest.Script(found))
	result, err := review.Run(t.Context(), server.Client(func(c *llm.Config) { c.MaxCostUSD = 0.1 }).NewJob(nil), bankInput(t), review.Options{})
	require.NoError(t, err)
	assert.Contains(t, result.Model.Skipped[0], "spending cap")

	_, err = review.Run(t.Context(), llmtest.New(t, llmtest.Script(llmtest.Throttled())).Job(), bankInput(t), review.Options{})
	assert.ErrorIs(t, err, llm.ErrUnavailable)
}

func TestRunsAreMerged(t *testing.T) {
	for _, c := range []struct {
		keep   review.Keep
		groups [][]int
		want   [][]int
	}{
		{review.Union, [][]int{{1}, {2, 0}, {3}}, [][]int{{1, 2}, {1}, {3}}},
		{review.Majority, [][]int{{1}, {2, 0}, {3}}, [][]int{{1, 2}}},
		// An answer that is no partition falls back on the lines.
		{review.Union, [][]int{{0, 0, 9}}, [][]int{{1, 2, 3}, {1}}},
	} {
		result, _ := run(t, bankInput(t), review.Options{Runs: 3, Keep: c.keep}, llmtest.ByName(map[string]llmtest.Model{
			"merge": llmtest.Script(llmtest.JSON(object{"groups": c.groups})),
			"audit": llmtest.Script(
				readBank, turn(finding("withdraw", 5, 6, "Reentrancy."), finding("sweep", 8, 8, "The owner takes ether.")),
				readBank, turn(finding("withdraw", 4, 7, "The balance is cleared late.")),
				readBank, turn(finding("withdraw", 5, 5, "The result is ignored."))),
		}))
		var foundBy [][]int
		for _, f := range result.Findings {
			foundBy = append(foundBy, f.FoundBy)
		}
		assert.Equal(t, c.want, foundBy)
		assert.Equal(t, "Reentrancy.", result.Findings[0].RootCause)
	}
}

func TestClassify(t *testing.T) {
	answer := func(class string, line int) llmtest.Reply {
		return llmtest.JSON(object{"reason": "It pays first.", "vulnerable": true, "swc": class, "line": line})
	}
	for strategy, sign := range map[llm.Strategy]string{llm.ZeroShot: `"required":["reason"`, llm.ChainOfThought: `["steps",`, llm.TreeOfThought: `["hypotheses",`} {
		result, server := run(t, bankInput(t), review.Options{Mode: review.Classify, Strategy: strategy},
			llmtest.Script(answer("SWC-999", 5), answer("SWC-107", 50), answer("SWC-107", 5)))
		assert.Equal(t, []review.Classification{{File: "src/Bank.sol", Vulnerable: true, SWC: "SWC-107", Line: 5, Reason: "It pays first."}}, result.Files)
		assert.Contains(t, result.Text(), "opinion[SWC-107]: Reentrancy\n  --> src/Bank.sol:5 Bank.withdraw")
		assert.Contains(t, server.Requests()[0].Body, sign)
		assert.Contains(t, server.Requests()[0].Body, `"SWC-136","none"]`)
		assert.NotRegexp(t, "is below|Bank.sol", server.Requests()[0].Text())
	}
}
