package evmdiff_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/symexec/machine"
)

var (
	deployer = machine.Nickname(0xA)
	wallets  = []*big.Int{deployer, deployer, deployer, machine.Nickname(0xB), machine.Nickname(0xB), machine.Nickname(0xC)}
	// answered is the address that outside contracts give by default, as a router gives its pair.
	answered = machine.Nickname(0xE)

	addressLiteral = regexp.MustCompile(`\b0x[0-9a-fA-F]{40}\b`)
)

// caller makes up calls that are likely to succeed: few actors, mostly the deployer, small amounts.
type caller struct {
	*machine.Machine
	*rand.Rand
	// named are the addresses that the source spells out. Each holds a contract, and may call too.
	named       []*big.Int
	count       int
	time, block int64
}

func namedIn(text string) (named []*big.Int) {
	for _, literal := range addressLiteral.FindAllString(text, -1) {
		address, _ := new(big.Int).SetString(literal, 0)
		if address.Cmp(machine.FirstOrdinary) >= 0 && !slices.ContainsFunc(named, func(other *big.Int) bool { return other.Cmp(address) == 0 }) {
			named = append(named, address)
		}
	}
	return named
}

func pick[T any](c *caller, choices ...T) T { return choices[c.IntN(len(choices))] }

func (c *caller) actor() *big.Int {
	if len(c.named) > 0 && c.IntN(6) == 0 {
		return pick(c, c.named...)
	}
	return pick(c, wallets...)
}

func (c *caller) tx(entry *ir.Entry) *machine.Tx {
	c.count++
	c.time, c.block = c.time+pick[int64](c, 0, 12, 12, 3600, 40*86400), c.block+pick[int64](c, 0, 1, 50)
	tx := c.NewTx(fmt.Sprint("call", c.count), entry)
	tx.Caller, tx.Time, tx.Block = c.Const(c.actor()), c.Machine.Int(c.time), c.Machine.Int(c.block)
	if entry == c.Token.Contract.Constructor {
		tx.Caller = c.Const(deployer)
	}
	tx.Origin = tx.Caller
	if entry.Mutability == ir.Payable || c.IntN(50) == 0 && entry != c.Token.Contract.Constructor {
		tx.Value = c.Machine.Int(pick[int64](c, 0, 0, 1, 1e16, 1e18, 5e18))
	}
	items := c.IntN(4)
	for i, param := range entry.Params {
		tx.Args[i] = c.value(param.Type, items)
	}
	return tx
}

// value gives most of a call's arrays the same number of items.
func (c *caller) value(kind *abi.Type, items int) (v machine.Value) {
	switch kind.Kind {
	case abi.Bytes, abi.String:
		return machine.Value{Bytes: c.text()}
	case abi.Tuple:
		for _, field := range kind.Fields {
			v.Items = append(v.Items, c.value(field.Type, items))
		}
	case abi.Slice, abi.Array:
		count := kind.Len
		if kind.Kind == abi.Slice {
			count = items + c.IntN(10)/9
			v.Count = c.Machine.Int(int64(count))
		}
		for range count {
			v.Items = append(v.Items, c.value(kind.Elem, items))
		}
	default:
		v.Word = c.Const(c.word(kind))
	}
	return v
}

func (c *caller) text() *machine.Bytes {
	word := &abi.Type{Kind: abi.FixedBytes, Bits: 256}
	words := []machine.Value{c.value(word, 0), c.value(word, 0), c.value(word, 0)}
	return c.Slice(c.Encode(nil, []*abi.Type{word, word, word}, words), c.Zero, c.Machine.Int(pick[int64](c, 0, 1, 4, 5, 31, 32, 33, 65)))
}

func (c *caller) word(kind *abi.Type) *big.Int {
	switch {
	case kind.Kind == abi.Address:
		return pick(c, c.actor(), c.actor(), c.actor(), c.actor(), c.actor(), c.actor(), answered, pick(c, new(big.Int), c.Token.Address.Value))
	case kind.Kind == abi.Bool:
		return big.NewInt(pick[int64](c, 0, 1, 1))
	case kind.Kind == abi.FixedBytes:
		return new(big.Int).Lsh(c.noise(kind.Bits), uint(256-kind.Bits))
	case kind.Len > 0:
		return big.NewInt(int64(c.IntN(kind.Len)))
	case kind.Kind == abi.Int:
		signed := c.amount(kind.Bits - 1)
		if c.IntN(2) == 0 {
			signed = new(big.Int).Not(signed)
		}
		return new(big.Int).And(signed, smt.Mask(256))
	}
	return c.amount(kind.Bits)
}

func (c *caller) amount(bits int) *big.Int {
	var amount *big.Int
	switch c.IntN(10) {
	case 0:
		amount = pick(c, smt.Mask(bits), smt.Pow2(bits-1), c.noise(bits))
	case 1, 2:
		amount = big.NewInt(pick[int64](c, 18, 255, 256, 1e6+7, 1e9, 1e18))
	case 3, 4:
		amount = big.NewInt(c.Int64N(1000))
	default:
		amount = big.NewInt(c.Int64N(4))
	}
	return new(big.Int).And(amount, smt.Mask(bits))
}

func (c *caller) noise(bits int) *big.Int {
	noise := new(big.Int)
	for range 4 {
		noise.Lsh(noise, 64).Or(noise, new(big.Int).SetUint64(c.Uint64()))
	}
	return noise.And(noise, smt.Mask(bits))
}

// varyAnswers replaces the model's answers to a transaction's outside calls, which are 0 by
// default, with ones that let more of it run. A search leaves the answers unknown, and so names them.
func (c *caller) varyAnswers(world *machine.World, tx *machine.Tx) {
	run := c.Searcher(nil, false).Execute(world, tx)
	c.Routers = nil // The search takes each constant address that is called for a contract.
	for _, effect := range run.Effects {
		call := effect.Call
		if call == nil || call.Inside {
			continue
		}
		for _, term := range []*smt.Term{call.OK, c.Length(call.Output), c.WordAt(call.Output, c.Zero), c.WordAt(call.Output, c.Machine.Int(32))} {
			for _, unknown := range c.Model.Support(term) {
				if unknown.Op == smt.OpUnknown && machine.IsAnswer(unknown.Name) {
					c.Model = c.Model.With(unknown, c.answer(unknown, call))
				}
			}
		}
	}
}

func (c *caller) answer(unknown *smt.Term, call *machine.OutsideCall) *big.Int {
	switch bits := unknown.Max.BitLen(); {
	case strings.HasSuffix(unknown.Name, machine.FailureSuffix):
		return big.NewInt(pick[int64](c, 0, 0, 0, 1))
	case strings.HasSuffix(unknown.Name, machine.LengthSuffix):
		return big.NewInt(pick[int64](c, 0, 32))
	case bits == 1:
		return big.NewInt(pick[int64](c, 0, 1, 1, 1))
	case bits == 32 && c.IntN(5) > 0: // A receiver's hook returns its own selector.
		return c.Model.Value(c.Selector(call.Input))
	case bits == 160:
		return answered
	default:
		return c.amount(bits)
	}
}
