package render_test

import (
	"strings"

	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/source"
)

const (
	deployer = "0x00000000000000000000000000000000000000d0"
	alice    = "0x00000000000000000000000000000000000000a1"
	router   = "0x7a250d5630b4cf539739df2c5dacb4c659f2488d"
	largest  = "115792089237316195423570985008687907853269984665640564039457584007913129639935"
)

// sample returns a report that has one of everything.
func sample() *report.Report {
	file := &source.File{Path: "src/Café coin.sol", Text: `contract Coin is Base {
	/* Moves tokens. */
	function transfer(address to, uint256 value) external returns (bool) {
		uint256 credit = balanceOf[to] + value; // "read" too early
		log("残高"); balanceOf[to] = credit;
		return true;
	}
}`}
	base := &source.File{Path: "lib/kit/Base.sol", Role: source.Dependency, Text: "uint256 public decimals = 18;"}
	span := func(in *source.File, text string) source.Span {
		start := strings.Index(in.Text, text)
		return source.Span{File: in, Start: int32(start), End: int32(start + len(text))}
	}
	at := func(text string) report.Location { return report.Locate(span(file, text)) }
	address := func(name, text string) report.Value { return report.Value{Name: name, Type: "address", Text: text} }
	number := func(name, text string) report.Value { return report.Value{Name: name, Type: "uint256", Text: text} }
	balance := func(when report.Moment, text string) report.Observation {
		return report.Observation{When: when, Getter: true, Step: report.Step{Function: "balanceOf",
			Args: []report.Value{address("owner", alice)}, Outcome: report.Outcome{Returns: []report.Value{number("", text)}}}}
	}
	succeeded := []report.Value{{Type: "bool", Text: "1"}}
	clause := report.Clause{Standard: "ERC-20", Level: "MUST", Text: "The balances add up to `totalSupply`.", Link: "https://eips.ethereum.org/EIPS/eip-20#totalsupply"}
	proof := &report.Proof{
		Names: map[string]string{deployer: "deployer", alice: "alice"},
		Steps: []report.Step{
			{Function: "constructor", Caller: deployer, Timestamp: "1", Block: "1", Location: at("Coin"), Args: []report.Value{
				{Name: "symbol", Type: "string", Text: "0x4f4b"}, {Name: "team", Type: "address[]", Items: []report.Value{address("", alice)}}, number("cap", largest)}},
			{Function: "buy", Caller: alice, Value: "2000000000000000000", Timestamp: "86401", Block: "2", Outcome: report.Outcome{
				Calls: []report.OutsideCall{{Target: router, Name: "WETH()", ReturnData: "0x000000000000000000000000" + alice[2:]}}}},
			{Function: "transfer", Caller: alice, Location: at("transfer"), Args: []report.Value{address("to", alice), number("value", "1")},
				Outcome: report.Outcome{Returns: succeeded, Events: []report.Event{{Name: "Transfer", Args: []report.Value{address("", alice), address("", alice), number("", "1")}}}}},
		},
		Observations: []report.Observation{
			balance(report.Before, "1000000000000000000000"), balance(report.After, "1000000000000000000001"),
			{When: report.Before, Step: report.Step{Function: "transfer", Caller: alice, Args: []report.Value{address("to", alice), number("value", "0")},
				Outcome: report.Outcome{Reverted: true, Reason: "zero"}}},
		},
		Notes: []report.Note{{Text: "two accounts are one", Location: new(at("credit"))}},
	}
	suspicion := func(function string, opinion *report.Opinion) report.Suspicion {
		return report.Suspicion{ID: function, Rule: "erc20/supply-drift", Severity: report.Low, Function: function, Location: at("return true"),
			Title: "the supply drifts", Clause: clause, Why: "From a rate of 0 it would.", Excerpt: report.Quote(span(file, "return true")), Opinion: opinion}
	}
	return &report.Report{
		Schema: report.Schema, Input: "src",
		FileErrors: []report.Error{report.Describe(source.Errorf(source.Syntax, span(base, "18"), "expected a name"))},
		Notes:      []string{"There is no pragma, so Solidity 0.8 is assumed."},
		Model:      &report.ModelUse{Name: "small", PromptTokens: 900, CompletionTokens: 40, CostUSD: 0.002},
		Contracts: []report.Contract{{
			Name: "Coin", Location: at("Coin"), Standards: []string{"erc20"},
			Traits: []report.Trait{{ID: "pausable", Detail: "After `pause`, transfers revert.", Needs: report.Privileged, Functions: []string{"pause"}, Location: at("return"), Proof: proof}},
			Findings: []report.Finding{
				{ID: "f1", Rule: "erc20/optional-interface", Severity: report.Low, Functions: []string{"decimals"}, Evidence: report.Declaration, Needs: report.Anyone,
					Location: report.Locate(span(base, "uint256")), Excerpt: report.Quote(span(base, "uint256")), Title: "a getter has another type", Clause: clause,
					Declared: &report.Declared{Want: "function decimals() view returns (uint8)", Have: "function decimals() view returns (uint256)"}, Remedy: "Return `uint8`."},
				{ID: "f2", Rule: "erc20/unbacked-tokens", Severity: report.High, Functions: []string{"transfer", "transferFrom"}, Evidence: report.Replayed, Needs: report.Anyone,
					Location: at("balanceOf[to] = credit"), Excerpt: report.Quote(span(file, "balanceOf[to] = credit")), Title: "tokens appear that the supply does not count", Clause: clause,
					Why: "alice sends 1 token to alice, and her balance grows by 1 while the supply stays as it was, so that anyone can make tokens at will.", Proof: proof,
					Remedy:    "Read the recipient's balance after the debit.",
					Fix:       &report.Fix{Summary: "Add to the stored balance.", Checked: true, Diff: "--- a/Coin.sol\n+++ b/Coin.sol\n@@ -5 +5 @@\n-\tbalanceOf[to] = credit;\n+\tbalanceOf[to] += value;\n"},
					Opinion:   &report.Opinion{Reason: "A comment says it is meant.", Model: "small", Votes: 3, Agreeing: 2, BlockedAt: new(at("/* Moves"))},
					Narrative: &report.Narrative{Story: "A stale read overwrites the debit.", Remedy: "Use `+=`.", Model: "small"}},
				{ID: "f3", Rule: "erc20/zero-transfer", Severity: report.Medium, Functions: []string{"transfer"}, Location: at("return"), Suppressed: &report.Suppression{By: "comment", Reason: "dust is refused"}},
			},
			Suspicions: []report.Suspicion{
				suspicion("sweep", nil), suspicion("burn", &report.Opinion{Reason: "The rate is never 0.", Model: "small"}),
				suspicion("rebase", &report.Opinion{Upheld: true, Reason: "The owner sets the rate.", Model: "small"}),
			},
			Checks: []report.Check{
				{Rule: "erc20/balance-check", Function: "transfer", Verdict: report.Holds},
				{Rule: "erc20/balance-check", Function: "transferFrom", Verdict: report.Holds},
				{Rule: "erc20/unbacked-tokens", Function: "transfer", Verdict: report.Violated},
				{Rule: "erc20/unbacked-tokens", Function: "airdrop", Verdict: report.Bounded, Reason: "up to 2 loop turns"},
				{Rule: "erc20/supply-drift", Function: "rebase", Verdict: report.Undecided, Reason: "solver gave up at line 6"},
			},
			Assumptions: []string{"Nobody forges a signature."}, Invariants: []string{"fee <= 25"}, Notes: []string{"Only the owner can buy."},
		}},
	}
}
