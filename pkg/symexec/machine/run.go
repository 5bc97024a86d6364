package machine

import (
	"fmt"
	"hash/fnv"
	"math/big"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/source"
)

// Tx is a transaction to the token.
type Tx struct {
	// Label starts the names of the transaction's unknowns.
	Label string
	Entry *ir.Entry
	Args  []Value
	// Calldata is set for the fallback alone.
	Calldata                                     *Bytes
	Caller, Origin, Value, Time, Block, Coinbase *smt.Term
	// Relayed, if set, is the function whose calldata the first argument of bytes holds.
	Relayed *ir.Entry
	// Callback, if set, is made by the first outside contract that is called and can change state.
	Callback *Tx
	// Intercept, if set, decides what a read of storage gives.
	Intercept func(read Read, stored *smt.Term) *smt.Term
}

// Run is all that a transaction may do.
type Run struct {
	Tx            *Tx
	Before, After *World
	// OK is true where the transaction ends without reverting. All results are for that case.
	OK      *smt.Term
	Output  *Bytes
	Returns []Value
	Effects []*Effect
	// Asked are the calls to code that is not in the source, in parts that reverted too. Only a
	// replay keeps them.
	Asked []*Effect
	// Callbacks are the runs of the transaction's Callback, one for each place.
	Callbacks []*Run
	// Reached is, for one of those, where it is made and succeeds.
	Reached *smt.Term
	// Cuts are the paths that were not followed to their end.
	Cuts []Cut
	// Reads and Writes are those of any path, in order.
	Reads  []Read
	Writes []Write
	// Reverts are where a replay reverts. The last is the one that counts.
	Reverts []Revert
	// Wraps are where Solidity's arithmetic may wrap.
	Wraps []Wrap
	// Unchecked are the places of subtractions that Solidity does not check.
	Unchecked []Site
	// ReturnedAt is where the entry's result was last set.
	ReturnedAt source.Span
	// Relays is set where the token calls itself with calldata that the caller chooses.
	Relays bool
	// Results are where any function's first result was set. Only a replay keeps them.
	Results []Result
	// Branches are the conditions that were met on the way. A search does not keep them.
	Branches []Branch
	// Funcs are the functions that ran.
	Funcs []*ir.Func
}

// Result is a value that a function is to return.
type Result struct {
	Value *smt.Term
	Site  Site
}

// Branch is one evaluation of an If, after some number of the run's writes.
type Branch struct {
	If     *ir.If
	Cond   *smt.Term
	Site   Site
	Writes int
}

// CutKind says why a path was not followed.
type CutKind uint8

// The kinds of cut.
const (
	// Bounded paths need more turns or entries than Bound.
	Bounded CutKind = iota
	// Unmodelled paths reach something that the machine does not know.
	Unmodelled
	// Delegated paths hand the storage to code that is not in the source.
	Delegated
	// Excluded paths are those that a search leaves alone.
	Excluded
)

// Cut is a path that was not followed.
type Cut struct {
	Kind   CutKind
	Guard  *smt.Term
	Reason string
	Span   source.Span
}

// Revert is a place where a path reverts.
type Revert struct {
	Site   Site
	Reason string
}

// Wrap is a sum, difference or product that wraps where Cond is true.
type Wrap struct {
	Cond *smt.Term
	Op   ir.Op
	Site Site
}

// Effect is an event or an outside call. It happens where Guard is true.
type Effect struct {
	Guard *smt.Term
	Event *Event
	Call  *OutsideCall
	Site  Site
}

// Event is a log entry: Decl with Args, or else, from assembly, Topics with Data.
type Event struct {
	Emitter *Account
	Decl    *ir.Event
	Args    []Value
	Topics  []*smt.Term
	Data    *Bytes

	types []*abi.Type
}

// OutsideCall is a call to another account.
type OutsideCall struct {
	Target, Value, OK *smt.Term
	Name              string
	Input, Output     *Bytes
	ReadOnly          bool
	// Inside is set where the callee's code is in the source after all, and so was run.
	Inside bool
	// World is the state in which the call is made, and Reads how many reads came before.
	World *World
	Reads int
}

// Completes is true where no cut applies.
func (m *Machine) Completes(run *Run) *smt.Term {
	uncut := make([]*smt.Term, len(run.Cuts))
	for i, cut := range run.Cuts {
		uncut[i] = m.Not(cut.Guard)
	}
	return m.And(uncut...)
}

// Changes is true where the run leaves the token's storage different.
func (m *Machine) Changes(run *Run) *smt.Term {
	var differences []*smt.Term
	for _, write := range run.Writes {
		if write.IsState(m.Token) {
			differences = append(differences, m.Ne(m.Read(run.Before, write.Access), m.Read(run.After, write.Access)))
		}
	}
	return m.Or(differences...)
}

// Defaults of a transaction's unknowns, for proofs that do not depend on them.
var (
	DefaultCaller   = Nickname(0xA)
	defaultCoinbase = Nickname(0xF)
	defaultTime     = big.NewInt(1_800_000_000)
	defaultBlock    = big.NewInt(25_000_000)
)

// Nickname returns an address that is easy to read: one digit, forty times.
func Nickname(digit int64) *big.Int {
	ones := new(big.Int).Div(smt.Mask(160), big.NewInt(15))
	return ones.Mul(ones, big.NewInt(digit))
}

// IsNickname reports whether an address is one digit, forty times.
func IsNickname(address *big.Int) bool {
	return address.Sign() > 0 && address.Cmp(Nickname(address.Int64()&15)) == 0
}

// NewTx returns a call of entry in which all is unknown.
func (m *Machine) NewTx(label string, entry *ir.Entry) *Tx {
	ordinary := func(name string, preferred *big.Int) *smt.Term {
		return m.Input(label+"."+name, smt.Range{Min: FirstOrdinary, Max: smt.Mask(160), Default: preferred})
	}
	clock := func(name string, preferred *big.Int) *smt.Term {
		return m.Input(label+"."+name, smt.Range{Min: smt.Pow2(0), Max: smt.Mask(40), Default: preferred})
	}
	tx := &Tx{Label: label, Entry: entry, Value: m.Zero,
		Caller: ordinary("caller", DefaultCaller), Origin: ordinary("origin", DefaultCaller),
		Coinbase: ordinary("coinbase", defaultCoinbase), Time: clock("time", defaultTime), Block: clock("block", defaultBlock)}
	if entry.Mutability == ir.Payable {
		tx.Value = m.Input(label+".value", smt.Unsigned(96))
	}
	for i, param := range entry.Params {
		tx.Args = append(tx.Args, m.Fresh(fmt.Sprintf("%s.%d:%s:%d", label, i, param.Type, param.Type.Len), param.Type))
	}
	if entry == m.Token.Contract.Fallback {
		tx.Calldata = m.fallbackData(label)
	}
	return tx
}

// Fix returns a transaction with the values that it has in a replay.
func (m *Machine) Fix(tx *Tx) *Tx {
	fixed := m.NewTx(tx.Label, tx.Entry)
	value := func(t *smt.Term) *smt.Term { return m.Const(m.Model.Value(t)) }
	if tx.Relayed != nil {
		m.Relay(fixed, tx.Relayed)
	}
	if tx.Callback != nil {
		fixed.Callback = m.Fix(tx.Callback)
	}
	fixed.Origin, fixed.Time, fixed.Block = value(tx.Origin), value(tx.Time), value(tx.Block)
	return fixed
}

// Relay makes a transaction's first argument of bytes, or of a list of them, one call of an entry.
func (m *Machine) Relay(tx *Tx, entry *ir.Entry) {
	tx.Relayed = entry
	data := Value{Bytes: m.Calldata(m.NewTx(tx.Label+".relayed", entry))}
	for i, param := range tx.Entry.Params {
		switch t := param.Type; {
		case t.Kind == abi.Bytes:
			tx.Args[i] = data
		case t.Kind == abi.Slice && t.Elem.Kind == abi.Bytes:
			tx.Args[i] = Value{Count: m.One, Items: []Value{data}}
		default:
			continue
		}
		return
	}
}

// CanCall is true for an address that makes calls of its own choosing.
func (m *Machine) CanCall(w *World, address *smt.Term) *smt.Term {
	if m.Mode == Proving {
		// A created contract calls as its code says. A proof covers that, and a search cannot choose it.
		w = m.Empty()
	}
	return m.And(m.Le(m.Const(FirstOrdinary), address), m.Not(m.isKnown(w, address)))
}

func (m *Machine) fallbackData(label string) *Bytes {
	switch {
	case m.Mode == Proving:
		return m.freshBytes(label + ".calldata")
	case m.Token.Contract.Receive == nil:
		return m.literal(nil)
	default:
		return m.literal([]byte{0xff})
	}
}

// Calldata returns a transaction's input; for the constructor, its encoded arguments.
func (m *Machine) Calldata(tx *Tx) *Bytes {
	switch contract := m.Token.Contract; tx.Entry {
	case contract.Fallback:
		return tx.Calldata
	case contract.Receive:
		return m.literal(nil)
	case contract.Constructor:
		return m.Encode(nil, Types(tx.Entry.Params), tx.Args)
	default:
		return m.Encode(m.selectorWord(tx.Entry.Selector), Types(tx.Entry.Params), tx.Args)
	}
}

// Types returns the types of some parameters.
func Types(params []abi.Param) []*abi.Type {
	types := make([]*abi.Type, len(params))
	for i, param := range params {
		types[i] = param.Type
	}
	return types
}

func (m *Machine) selectorWord(selector uint32) *smt.Term {
	return m.Const(new(big.Int).Lsh(big.NewInt(int64(selector)), 224))
}

// execution is one transaction under way.
type execution struct {
	*Machine
	run       *Run
	frame     *frame
	steps     int
	termLimit int
	visited   map[*ir.Func]bool
}

// abandon is the panic that ends a run which is past its budget.
type abandon struct{ reason string }

// Interruption is a panic, with its reason, that ends more than one run.
type Interruption string

// OutOfTime ends the work on a contract when its context does.
const OutOfTime Interruption = "time ran out"

// Execute runs a transaction. Whatever goes wrong in it, but for an Interruption, is a Cut.
func (m *Machine) Execute(world *World, tx *Tx) *Run {
	return m.executeFrom(world, m.between(world), tx)
}

func (m *Machine) executeFrom(world, found *World, tx *Tx) (run *Run) {
	run = &Run{Tx: tx, Before: world, After: world, OK: m.False, ReturnedAt: tx.Entry.Span}
	x := &execution{Machine: m, run: run, termLimit: m.Size() + termsPerRun, visited: map[*ir.Func]bool{}}
	defer func() {
		if problem := recover(); problem != nil {
			if _, ends := problem.(Interruption); ends {
				panic(problem)
			}
			reason := fmt.Sprintf("internal error (%v)", problem)
			if abandoned, ok := problem.(abandon); ok {
				reason = abandoned.reason
			}
			span := tx.Entry.Span
			if x.frame != nil && x.frame.site.Span.File != nil {
				span = x.frame.site.Place()
			}
			run.OK, run.After, run.Effects = m.False, world, nil
			run.Cuts = []Cut{{Unmodelled, m.True, reason, span}}
		}
		if run.OK == m.False {
			run.Returns = m.zeroValues(Types(tx.Entry.Returns))
		}
	}()

	label := fnv.New64a()
	label.Write([]byte(tx.Label))
	start := x.assume(&state{world: found}, m.Ne(tx.Caller, m.Token.Address))
	if start == nil {
		return run
	}
	given := start.path
	message := &message{self: m.Token, code: m.Token, caller: tx.Caller, value: tx.Value, calldata: m.Calldata(tx), route: label.Sum64()}
	x.credit(start, m.Token, tx.Value)
	end := x.enter(start, message, func(s *state) { x.runEntry(s, tx.Entry, tx.Args) })
	if end.state == nil {
		return run
	}
	returns, wellFormed := []Value{{Bytes: end.output}}, m.True
	if tx.Entry != m.Token.Contract.Fallback {
		returns, wellFormed = m.Decode(Types(tx.Entry.Returns), end.output)
	}
	if tx.Entry.Mutability < ir.View { // What ends in selfdestruct or stop returns nothing, and still takes effect.
		wellFormed = m.Or(wellFormed, m.Eq(m.Length(end.output), m.Zero))
	}
	run.OK = m.And(m.since(given, end.state.path), wellFormed)
	run.After, run.Effects, run.Output, run.Returns = end.state.world, end.state.effects, end.output, returns
	for _, arg := range tx.Args {
		if arg.isBounded() {
			run.Cuts = append(run.Cuts, Cut{Bounded, m.False, "entries of an array", tx.Entry.Span})
		}
	}
	return run
}
