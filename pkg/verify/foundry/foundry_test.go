package foundry_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"symexplainer/internal/evmtest"
	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/project"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/verify/foundry"
)

const token, alice, bob, oracle, miner = 0x70CE, 0xA11CE, 0xB0B, 0x04AC1E, 0xC0

func address(n int) string { return fmt.Sprintf("0x%040x", n) }

func words(values ...int) string {
	text := "0x"
	for _, value := range values {
		text += fmt.Sprintf("%064x", value)
	}
	return text
}

func calldata(signature string, args ...int) string {
	return fmt.Sprintf("0x%08x%s", abi.Selector(signature), words(args...)[2:])
}

func call(outcome report.Outcome, signature string, args ...int) report.Step {
	name, _, _ := strings.Cut(signature, "(")
	return report.Step{
		Function: name, Signature: signature, Calldata: calldata(signature, args...), Outcome: outcome,
		Caller: address(alice), Origin: address(alice), Value: "0", Timestamp: "200", Block: "20", Coinbase: address(miner),
	}
}

func deployment(args ...int) report.Step {
	step := call(report.Outcome{}, "constructor()")
	step.Calldata, step.Timestamp = words(args...), "100"
	return step
}

func gives(value int) report.Outcome { return report.Outcome{ReturnData: words(value)} }

func event(signature string, value int, indexed ...int) report.Event {
	topics := []string{fmt.Sprintf("0x%x", abi.Keccak([]byte(signature)))}
	for _, topic := range indexed {
		topics = append(topics, words(topic))
	}
	return report.Event{Emitter: address(token), Topics: topics, Data: words(value)}
}

func zeroTransfer() *report.Proof {
	moved := gives(1)
	moved.Events = []report.Event{event("Transfer(address,address,uint256)", 3, alice, bob)}
	return &report.Proof{
		Token: address(token), Names: map[string]string{address(alice): "alice", address(bob): "bob"},
		Steps: []report.Step{deployment(10), call(moved, "transfer(address,uint256)", bob, 3)},
		Observations: []report.Observation{
			{When: report.Before, Step: call(report.Outcome{Reverted: true}, "transfer(address,uint256)", bob, 0)},
			{When: report.Before, Step: call(gives(1), "transfer(address,uint256)", bob, 1)},
			{When: report.After, Getter: true, Step: call(gives(7), "balanceOf(address)", alice)},
		},
	}
}

func busy() *report.Proof {
	deploy, open, worked := deployment(oracle), call(report.Outcome{}, "open()"), gives(37)
	deploy.Value, open.Origin = "9", address(bob)
	worked.Events = []report.Event{event("Seen(address,uint256)", 37, bob)}
	worked.Calls = []report.OutsideCall{
		{Target: address(oracle), Name: "price()", Calldata: calldata("price()"), ReadOnly: true, ReturnData: words(10)},
		{Target: address(oracle), Name: "poke", Calldata: calldata("poke()")},
		{Target: address(oracle), Name: "price()", Calldata: calldata("price()"), ReadOnly: true, ReturnData: words(20)},
		{Target: address(oracle), Value: "1", ReadOnly: true, Reverted: true},
		{Target: address(1), Calldata: words(1, 2, 3, 4), ReadOnly: true, ReturnData: words(bob)},
	}
	refused := report.Outcome{Reverted: true, Reason: `no "way"`, ReturnData: calldata("Error(string)", 32, 8) + fmt.Sprintf("%x%048d", `no "way"`, 0)}
	return &report.Proof{
		Token: address(token), BehindProxy: true, Contracts: []string{address(oracle)},
		Steps: []report.Step{deploy, open, call(worked, "work()")},
		Observations: []report.Observation{
			{When: report.During, Call: 0, Getter: true, Step: call(gives(1), "stage()")},
			{When: report.During, Call: 1, Getter: true, Step: call(gives(2), "stage()")},
			{When: report.After, Step: call(refused, "refuse()")},
		},
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return string(text)
}

// reportOn gives the contract that a file is named after one finding for each proof.
func reportOn(t *testing.T, sources map[string]string, name string, proofs map[string]*report.Proof) (*report.Report, *foundry.Project) {
	t.Helper()
	input, err := project.FromSources("input", sources, nil)
	require.NoError(t, err)
	file, err := input.Importer.Import(input.Roots[0], name+".sol")
	require.NoError(t, err)
	contract := report.Contract{Name: name, Location: report.Locate(source.Span{File: file})}
	for rule, proof := range proofs {
		contract.Findings = append(contract.Findings, report.Finding{Rule: rule, Title: "it is wrong", Evidence: report.Replayed, Proof: proof})
	}
	result := &report.Report{Contracts: []report.Contract{contract}}
	tests, err := foundry.NewProject(result, input)
	require.NoError(t, err)
	return result, tests
}

func findForge(t *testing.T) foundry.Forge {
	t.Helper()
	evmtest.PutOnPath(t)
	forge, err := foundry.FindForge()
	require.NoError(t, err)
	return forge
}

func TestFailsUntilRepaired(t *testing.T) {
	forge := findForge(t)
	sources := map[string]string{"Old.sol": source.ByteOrderMark + read(t, "Old.sol") + "// caf\xe9", "lib/Base.sol": read(t, "Base.sol")}
	proofs := map[string]*report.Proof{"erc20/zero-transfer": zeroTransfer()}

	result, tests := reportOn(t, sources, "Old", proofs)
	require.NoError(t, forge.Confirm(t.Context(), tests, result))
	assert.Empty(t, result.Notes)
	assert.Equal(t, report.EVM, result.Contracts[0].Findings[0].Evidence)

	sources["Old.sol"] = strings.Replace(sources["Old.sol"], "assert(value > 0);", "", 1)
	result, tests = reportOn(t, sources, "Old", proofs)
	require.NoError(t, forge.Confirm(t.Context(), tests, result))
	assert.Contains(t, strings.Join(result.Notes, ""), "the test is passed")
	assert.Equal(t, report.Replayed, result.Contracts[0].Findings[0].Evidence)

	sources["Old.sol"] = strings.Replace(sources["Old.sol"], "return true", "return missing", 1)
	result, tests = reportOn(t, sources, "Old", proofs)
	require.NoError(t, forge.Confirm(t.Context(), tests, result))
	assert.Contains(t, strings.Join(result.Notes, ""), "Undeclared identifier")
}

func TestEveryFactCounts(t *testing.T) {
	forge := findForge(t)
	changes := map[string]func(proof *report.Proof, judged *report.Outcome){
		"":                            func(*report.Proof, *report.Outcome) {},
		"the deployment reverts":      func(p *report.Proof, _ *report.Outcome) { p.Steps[0].Value = "0" },
		"a set-up call reverts":       func(p *report.Proof, _ *report.Outcome) { p.BehindProxy = false },
		"the judged call returns":     func(_ *report.Proof, o *report.Outcome) { o.ReturnData = words(38) },
		"emits other events":          func(_ *report.Proof, o *report.Outcome) { o.Events = nil },
		"makes another outside call":  func(_ *report.Proof, o *report.Outcome) { o.Calls[3].Value = "3" },
		"leaves out an outside call":  func(_ *report.Proof, o *report.Outcome) { o.Calls = append(o.Calls, o.Calls[0]) },
		"during an outside call":      func(p *report.Proof, _ *report.Outcome) { p.Observations[1].Step.Outcome = gives(3) },
		"observation has another res": func(p *report.Proof, _ *report.Outcome) { p.Observations[2].Step.Outcome = gives(3) },
	}
	proofs := map[string]*report.Proof{}
	for detail, change := range changes {
		proofs[detail] = busy()
		change(proofs[detail], &proofs[detail].Steps[2].Outcome)
	}
	_, tests := reportOn(t, map[string]string{"Busy.sol": read(t, "Busy.sol")}, "Busy", proofs)
	results, err := forge.Run(t.Context(), tests)
	require.NoError(t, err)
	require.Len(t, results, len(changes))
	for _, result := range results {
		if result.Finding.Rule == "" {
			assert.Equal(t, foundry.Reproduced, result.Status, result.Detail)
		} else {
			assert.Equal(t, foundry.Passed, result.Status, result.Finding.Rule)
			assert.Contains(t, result.Detail, result.Finding.Rule)
		}
	}
}

func TestUndoneEventsDoNotCount(t *testing.T) {
	forge := findForge(t)
	proof := busy()
	proof.Steps[2] = call(report.Outcome{Events: []report.Event{event("Seen(address,uint256)", 2, alice)}}, "stumble()")
	proof.Observations = nil
	_, tests := reportOn(t, map[string]string{"Busy.sol": read(t, "Busy.sol")}, "Busy", map[string]*report.Proof{"rule": proof})
	results, err := forge.Run(t.Context(), tests)
	require.NoError(t, err)
	assert.Equal(t, foundry.Reproduced, results[0].Status, results[0].Detail)
}

func TestTextStaysText(t *testing.T) {
	forge := findForge(t)
	const text = "\"); } */\n/// @x\r\u2028\u202e\x1b[0m \\ \xff SPDX-License-Identifier: ( pragma solidity 0.1.0; import \"x\";"
	proof := zeroTransfer()
	proof.Names = map[string]string{address(alice): text, address(bob): "token", address(miner): "9"}
	proof.Steps[1].Function, proof.Steps[1].Signature = text, text
	unnamed := zeroTransfer()
	unnamed.Token = address(2)

	sources := map[string]string{"Old.sol": read(t, "Old.sol"), "lib/Base.sol": read(t, "Base.sol")}
	result, _ := reportOn(t, sources, "Old", map[string]*report.Proof{"rule": proof})
	contract := &result.Contracts[0]
	finding := &contract.Findings[0]
	finding.Why, finding.Remedy, finding.ID, finding.Location.File = text, text, "../..", text
	contract.Findings = append(contract.Findings, report.Finding{Rule: "precompile", Proof: unnamed})
	input, err := project.FromSources("input", sources, nil)
	require.NoError(t, err)
	tests, err := foundry.NewProject(result, input)
	require.NoError(t, err)

	results, err := forge.Run(t.Context(), tests)
	require.NoError(t, err)
	assert.Equal(t, foundry.Reproduced, results[0].Status, results[0].Detail)
	assert.Equal(t, foundry.Broken, results[1].Status, "any other failure is no confirmation")
}

func TestMalformedProofsAreRefused(t *testing.T) {
	for name, change := range map[string]func(*report.Proof){
		"number":  func(p *report.Proof) { p.Steps[1].Value = "1); evil(" },
		"address": func(p *report.Proof) { p.Steps[1].Caller = "0x12" },
		"data":    func(p *report.Proof) { p.Steps[1].Calldata = `"; evil(` },
		"cheats":  func(p *report.Proof) { p.Contracts = []string{"0x7109709ecfa91a80626ff3989d68f67f5b1dd12d"} },
	} {
		proof := zeroTransfer()
		change(proof)
		_, err := foundry.NewTest(&report.Contract{Name: "Old"}, &report.Finding{Proof: proof})
		require.Error(t, err, name)
	}
	_, err := foundry.NewTest(&report.Contract{}, &report.Finding{})
	assert.ErrorIs(t, err, foundry.ErrNoProof)
}

func TestWriteKeepsOthersFiles(t *testing.T) {
	_, tests := reportOn(t, map[string]string{"Busy.sol": read(t, "Busy.sol")}, "Busy", map[string]*report.Proof{"rule": busy()})
	dir := t.TempDir()
	require.NoError(t, tests.Write(dir))
	require.NoError(t, tests.Write(dir))
	assert.FileExists(t, filepath.Join(dir, "test", "Busy_rule.t.sol"))

	dir = t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "foundry.toml"), []byte("mine"), 0o600))
	require.ErrorContains(t, tests.Write(dir), "in the way")
	assert.NoDirExists(t, filepath.Join(dir, "src"))
}

func TestMain(m *testing.M) { evmtest.Main(m) }
