package evmdiff_test

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"symexplainer/pkg/report"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/symexec/machine"
	"symexplainer/pkg/verify"
)

const (
	deploymentTries = 12
	// gettersPerCall are asked after each call that succeeds, and all of them at the end.
	gettersPerCall = 3
)

// tally is what the sequences of one or more contracts came to.
type tally struct {
	deployments, calls, symbolic, reverts, events, outsideCalls int
	// cuts counts by reason the calls that the replay did not follow, which the EVM is spared too.
	cuts map[string]int
	// succeeded has the signatures of the entries that did so at least once.
	succeeded map[string]bool
}

func newTally() *tally { return &tally{cuts: map[string]int{}, succeeded: map[string]bool{}} }

// sequence is one contract on the replay and on the EVM, in step.
type sequence struct {
	*caller
	*tally
	world   *machine.World
	chain   *chain
	history []string
	// difference is the first, after which the two sides mean nothing.
	difference error
}

// compare deploys a contract, makes some calls and returns the first difference.
func compare(ctx context.Context, contract *ir.Contract, creation []byte, seed uint64, calls int, counts *tally) error {
	m := machine.New(ctx, smt.NewBuilder(), contract).Replayer(smt.NewModel())
	token := crypto.CreateAddress(common.BigToAddress(deployer), 0)
	m.Token.Address = m.Const(token.Big())
	c := &caller{Machine: m, Rand: rand.New(rand.NewPCG(seed, 0)), named: namedIn(contract.Span.File.Text), time: 1_700_000_000, block: 20_000_000}
	var contracts []common.Address
	for _, address := range append([]*big.Int{answered}, c.named...) {
		m.Model = m.Model.With(m.Unknown(machine.CodeName, smt.Unsigned(1), m.Const(address)), big.NewInt(1))
		contracts = append(contracts, common.BigToAddress(address))
	}
	evm, err := newChain(token, creation, contracts)
	if err != nil {
		return err
	}
	s := &sequence{caller: c, tally: counts, world: m.Empty(), chain: evm}
	for range deploymentTries {
		if s.call(contract.Constructor) {
			s.deployments++
			s.exercise(calls)
			break
		}
	}
	return s.difference
}

func (s *sequence) exercise(calls int) {
	var getters, actions []*ir.Entry
	contract := s.Token.Contract
	for _, entry := range append(slices.Clone(contract.Entries), contract.Fallback, contract.Receive) {
		switch {
		case entry == nil:
		case entry.Mutability >= ir.View:
			getters = append(getters, entry)
		case strings.Contains(strings.ToLower(entry.Name), "transfer") && len(entry.Params) > 1, entry.Name == "approve", entry.Name == "mint":
			actions = append(actions, entry, entry, entry, entry)
		default:
			actions = append(actions, entry)
		}
	}
	for range calls {
		if len(actions) > 0 && !s.call(pick(s.caller, actions...)) || len(getters) == 0 {
			continue
		}
		for range gettersPerCall {
			s.call(pick(s.caller, getters...))
		}
	}
	for _, getter := range getters {
		s.call(getter)
	}
}

// call reports whether a new call of an entry succeeded on both sides.
func (s *sequence) call(entry *ir.Entry) bool {
	if s.difference != nil {
		return false
	}
	tx := s.tx(entry)
	run := s.Execute(s.world, tx)
	if len(run.Asked) > 0 {
		s.varyAnswers(s.world, tx)
		run = s.Execute(s.world, tx)
	}
	if at := slices.IndexFunc(run.Cuts, func(cut machine.Cut) bool { return cut.Guard != s.False }); at >= 0 {
		s.cuts[run.Cuts[at].Reason]++
		return false
	}
	if run.OK != s.True && run.OK != s.False {
		s.cuts["the result is not a constant"]++
		return false
	}
	step := verify.Step(s.Machine, run)
	s.history = append(s.history, fmt.Sprintf("%.6s: %s(%s) value %s", step.Caller, step.Function, words(step.Args), step.Value))
	ours, theirs := step.Outcome, s.chain.run(step, entry == s.Token.Contract.Constructor)
	s.calls++
	if !s.agree(step, "replay", ours, theirs) {
		return false
	}
	// Outside calls are left to the replay, as their answers are named by the path that leads to them.
	if len(run.Asked) == 0 && s.IntN(*symbolicEvery) == 0 {
		if outcome := s.symbolically(s.world, tx); outcome != nil {
			if s.symbolic++; !s.agree(step, "symbolic run", *outcome, theirs) {
				return false
			}
		}
	}
	if ours.Reverted || entry.Mutability >= ir.View {
		s.history = s.history[:len(s.history)-1]
	}
	if ours.Reverted {
		s.reverts++
		return false
	}
	s.world, s.succeeded[entry.Signature()] = run.After, true
	s.events, s.outsideCalls = s.events+len(ours.Events), s.outsideCalls+len(ours.Calls)
	return true
}

func (s *sequence) agree(step report.Step, side string, ours, theirs report.Outcome) bool {
	if !slices.Equal(facts(ours), facts(theirs)) {
		s.difference = fmt.Errorf("%s at line %d differs\n%s: %s %s %s\nEVM: %s %s\nafter:\n%s", step.Function, step.Location.Line,
			side, strings.Join(facts(ours), "\n  "), ours.Reason, lineOf(ours.Location), strings.Join(facts(theirs), "\n  "), theirs.Reason,
			strings.Join(s.history, "\n"))
	}
	return s.difference == nil
}

// facts are what the two sides must agree on.
func facts(outcome report.Outcome) []string {
	if outcome.Reverted {
		return []string{"reverts"}
	}
	told := []string{"returns " + outcome.ReturnData}
	for _, event := range outcome.Events {
		told = append(told, fmt.Sprint(event.Emitter, " emits ", event.Topics, " ", event.Data))
	}
	for _, call := range outcome.Calls {
		told = append(told, "calls "+call.Target+" "+call.Calldata)
	}
	return told
}

func lineOf(at *report.Location) string {
	if at == nil {
		return ""
	}
	return fmt.Sprint("at line ", at.Line)
}

func words(values []report.Value) string {
	told := make([]string, len(values))
	for i, value := range values {
		if told[i] = value.Text; value.Text == "" {
			told[i] = "[" + words(value.Items) + "]"
		}
	}
	return strings.Join(told, ", ")
}
