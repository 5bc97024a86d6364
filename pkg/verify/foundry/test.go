// Package foundry turns a finding's proof into a Foundry test, and runs such tests.
//
// A test knows no rule. It fails if every fact of the proof is seen again on the EVM, and passes as
// soon as one differs, as on a repaired contract. [NewTest] needs only a report; [NewProject] adds
// the sources.
package foundry

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"path"
	"strings"

	"symexplainer/pkg/report"
)

//go:embed replay.sol
var replayLibrary string

// ErrNoProof is the error for a finding that rests on a declaration, and so has no calls to make.
var ErrNoProof = errors.New("the finding is about a declaration, so it has no test")

// Test is one Foundry test, which needs no other library.
type Test struct {
	// FileName is such as "Coin_erc20_zero_transfer_1a2b3c4d.t.sol", and safe as a path or a header.
	FileName string
	Source   string

	contract, failure string
}

// NewTest makes the test of a finding. It runs in any Foundry project that holds the contract.
func NewTest(contract *report.Contract, finding *report.Finding) (Test, error) {
	return newTest(SourceName(contract.Location.File), contract.Name, finding)
}

// SourceName is the base of a path, made safe as a file's name.
func SourceName(file string) string {
	base := strings.TrimSuffix(path.Base(strings.ReplaceAll(file, `\`, "/")), ".sol")
	safe := strings.Map(func(char rune) rune {
		if isAlphanumeric(char) || strings.ContainsRune("-.", char) {
			return char
		}
		return '_'
	}, base)
	return cmp.Or(strings.TrimLeft(safe[:min(len(safe), 100)], ".-"), "Source") + ".sol"
}

func newTest(file, contract string, finding *report.Finding) (Test, error) {
	if finding.Proof == nil || len(finding.Proof.Steps) == 0 {
		return Test{}, ErrNoProof
	}
	name := identifier(fmt.Sprintf("%.60s %.60s %.8s", contract, finding.Rule, finding.ID))
	test := Test{FileName: name + ".t.sol", contract: "Proof_" + name}
	test.failure = fmt.Sprintf("%s violates %s: %s", contract, finding.Rule, finding.Title)

	w := newWriter(finding.Proof, file+":"+contract)
	w.line("// SPDX-License-Identifier: MIT")
	w.line("pragma solidity ^0.8.13;\n")
	w.comment("%s (%s:%d).", test.failure, finding.Location.File, finding.Location.Line)
	w.line("//")
	w.comment("%s", finding.Why)
	w.line("//")
	w.comment("This test fails for as long as the contract behaves so. %s", finding.Remedy)
	w.block("contract "+test.contract, func() {
		w.constants()
		w.line("\nReplay replay = new Replay(%s);\n", w.address(finding.Proof.Token))
		w.block("function test_"+identifier(finding.Rule)+"() external", func() {
			w.line("replay.failIfReproduced(this.proof, %s);", stringLiteral(test.failure+". "+finding.Why))
		})
		w.line("")
		w.block("function proof() external", w.steps)
	})
	if w.err != nil {
		return Test{}, fmt.Errorf("the proof cannot be written as a test: %w", w.err)
	}
	test.Source = w.text.String() + "\n" + replayLibrary
	return test, nil
}
