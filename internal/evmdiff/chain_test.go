package evmdiff_test

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/state"
	"github.com/ethereum/go-ethereum/core/tracing"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/core/vm/runtime"
	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"

	"symexplainer/pkg/report"
	"symexplainer/pkg/symexec/machine"
)

const blockGas = 1 << 30

var ecrecover = common.BytesToAddress([]byte{1})

// chain is go-ethereum's EVM, with a stand-in at each outside contract.
type chain struct {
	state    *state.StateDB
	token    common.Address
	creation []byte
	standIns []common.Address
	// inside are the token and the contracts that it created.
	inside []common.Address
	// answers are those that the replay's outside calls got, and that have not been asked for yet.
	answers []report.OutsideCall
	seen    report.Outcome
}

func newChain(token common.Address, creation []byte, contracts []common.Address) (*chain, error) {
	db, err := state.New(types.EmptyRootHash, state.NewDatabaseForTesting())
	if err != nil {
		return nil, err
	}
	for _, address := range contracts {
		db.SetCode(address, []byte{byte(vm.INVALID)}, tracing.CodeChangeUnspecified)
	}
	return &chain{state: db, token: token, creation: creation, standIns: append(slices.Clip(contracts), ecrecover)}, nil
}

// config is Prague without EIP-158, whose limit on size the code of an unoptimised token can pass.
func config() *params.ChainConfig {
	config := *params.MergedTestChainConfig
	config.ChainID, config.EIP158Block, config.OsakaTime, config.AmsterdamTime = big.NewInt(machine.ChainID), nil, nil, nil
	return &config
}

// creations gives each new contract the first nonce that EIP-158 would.
type creations struct {
	*state.StateDB
	chain *chain
}

func (c creations) CreateContract(address common.Address) {
	c.StateDB.CreateContract(address)
	c.SetNonce(address, 1, tracing.NonceChangeNewContract)
	c.chain.inside = append(c.chain.inside, address)
}

func number(decimal string) *big.Int { return uint256.MustFromDecimal(decimal).ToBig() }

// run makes a step's call, with its outside calls answered as they were in the replay.
func (c *chain) run(step report.Step, deploys bool) report.Outcome {
	caller, value := common.HexToAddress(step.Caller), uint256.MustFromDecimal(step.Value)
	env := runtime.NewEnv(&runtime.Config{ChainConfig: config(), State: c.state, Origin: common.HexToAddress(step.Origin),
		Coinbase: common.HexToAddress(step.Coinbase), BlockNumber: number(step.Block), Time: number(step.Timestamp).Uint64(),
		GasLimit: blockGas, GasPrice: new(big.Int), BaseFee: new(big.Int), BlobBaseFee: new(big.Int), Difficulty: new(big.Int),
		Random: new(common.Hash), GetHashFn: func(uint64) common.Hash { return common.Hash{} }})
	env.StateDB = creations{c.state, c}
	// The replay knows the ether of no outside account, and takes it as 0.
	env.Context.Transfer = func(db vm.StateDB, from, to common.Address, amount *uint256.Int, _ *params.Rules) {
		db.SubBalance(from, amount, tracing.BalanceChangeTransfer)
		if slices.Contains(c.inside, to) {
			db.AddBalance(to, amount, tracing.BalanceChangeTransfer)
		}
	}
	precompiles := vm.ActivePrecompiledContracts(env.GetRules())
	for _, address := range c.standIns {
		precompiles[address] = standIn{c, address}
	}
	env.SetPrecompiles(precompiles)
	c.state.Prepare(env.GetRules(), caller, env.Context.Coinbase, &c.token, nil, nil)
	c.state.SetBalance(caller, value, tracing.BalanceChangeUnspecified)
	c.answers, c.seen = step.Outcome.Calls, report.Outcome{}
	earlierLogs := len(c.state.Logs())

	var output []byte
	var err error
	if input, gas := hexutil.MustDecode(step.Calldata), vm.NewGasBudget(blockGas, 0); deploys {
		c.state.SetNonce(caller, 0, tracing.NonceChangeUnspecified)
		_, _, _, err = env.Create(caller, slices.Concat(c.creation, input), gas, value)
	} else {
		output, _, err = env.Call(caller, c.token, input, gas, value)
	}
	c.state.SetBalance(caller, new(uint256.Int), tracing.BalanceChangeUnspecified)
	c.state.Finalise(env.GetRules())
	if err != nil {
		return report.Outcome{Reverted: true, Reason: fmt.Sprintf("%v %q", err, output)}
	}
	c.seen.ReturnData = hexutil.Encode(output)
	for _, log := range c.state.Logs()[earlierLogs:] {
		event := report.Event{Emitter: hexutil.Encode(log.Address[:]), Data: hexutil.Encode(log.Data)}
		for _, topic := range log.Topics {
			event.Topics = append(event.Topics, topic.Hex())
		}
		c.seen.Events = append(c.seen.Events, event)
	}
	return c.seen
}

// standIn is an outside contract. To the EVM it is a precompile, so it needs no gas.
type standIn struct {
	chain   *chain
	address common.Address
}

func (standIn) RequiredGas([]byte) uint64 { return 0 }
func (standIn) Name() string              { return "stand-in" }

func (s standIn) Run(input []byte) ([]byte, error) {
	c := s.chain
	c.seen.Calls = append(c.seen.Calls, report.OutsideCall{Target: hexutil.Encode(s.address[:]), Calldata: hexutil.Encode(input)})
	if len(c.answers) == 0 {
		return nil, vm.ErrExecutionReverted
	}
	answer := c.answers[0]
	if c.answers = c.answers[1:]; answer.Reverted {
		return hexutil.MustDecode(answer.ReturnData), vm.ErrExecutionReverted
	}
	return hexutil.MustDecode(answer.ReturnData), nil
}
