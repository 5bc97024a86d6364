package machine

import (
	"math/big"
	"slices"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/ir"
)

// message is a call into known code.
type message struct {
	// self owns the storage, and code the functions and immutables.
	self, code    *Account
	caller, value *smt.Term
	calldata      *Bytes
	static        bool
	starved       bool
	constructing  bool
	outermost     bool
	route         uint64

	lastRegion int64
	exits      []exit
}

// exit is how a message ends without reverting. Its state is nil if it never does.
type exit struct {
	state  *state
	output *Bytes
}

// enter runs body as a message, with memory of its own. It uses up s.
func (x *execution) enter(s *state, msg *message, body func(*state)) exit {
	outer := x.frame
	x.frame = &frame{message: msg, parent: outer, route: msg.route}
	if msg.outermost = outer == nil; !msg.outermost {
		x.frame.depth, x.frame.site.Span, x.frame.site.Caller = outer.depth+1, outer.site.Span, outer.site.Caller
	}
	locals, regions := s.locals, s.regions
	s.locals, s.regions, s.ownsRegions, s.returnData = nil, x.freshMemory(), true, nil
	body(s)
	x.frame = outer

	var end exit
	for _, e := range slices.Backward(msg.exits) {
		merged, cond := x.mergeBy(e.state, end.state)
		end = exit{merged, x.chooseBytes(cond, e.output, end.output)}
	}
	if end.state != nil {
		end.state.locals, end.state.regions, end.state.ownsRegions, end.state.returnData = locals, regions, false, end.output
	}
	return end
}

func (x *execution) finish(s *state, output *Bytes) *state {
	s.locals, s.regions, s.returnData = nil, nil, nil
	x.frame.exits = append(x.frame.exits, exit{s, x.narrow(output)})
	return nil
}

func (x *execution) runEntry(s *state, entry *ir.Entry, args []Value) {
	contract := x.frame.code.Contract
	x.frame.constructing = entry == contract.Constructor
	if entry.Mutability != ir.Payable {
		if s = x.require(s, x.Eq(x.frame.value, x.Zero), "the function takes no ether"); s == nil {
			return
		}
	}
	isRaw := func(params []abi.Param) bool {
		return len(params) == 0 || len(params) == 1 && params[0].Type.Kind == abi.Bytes
	}
	if entry == contract.Fallback && (!isRaw(entry.Params) || !isRaw(entry.Returns)) || entry == contract.Receive && len(entry.Params) > 0 {
		x.frame.site.Span = entry.Span
		x.cut(s, Unmodelled, "`"+entry.Name+"` cannot have these parameters")
		return
	}
	if entry == contract.Fallback && len(entry.Params) == 1 {
		args = []Value{{Bytes: x.frame.calldata}}
	}
	s, results := x.call(s, entry.Func, x.placeAll(s, Types(entry.Params), args))
	if s == nil {
		return
	}
	types := Types(entry.Returns)
	for i, result := range results {
		results[i] = x.resolve(s.path, result)
	}
	values := x.gatherAll(s, types, results)
	if entry == contract.Fallback && len(values) == 1 {
		x.finish(s, values[0].Bytes)
		return
	}
	x.finish(s, x.Encode(nil, types, values))
}

// dispatch picks the entry that the message's calldata names.
func (x *execution) dispatch(s *state) {
	contract, calldata := x.frame.code.Contract, x.frame.calldata
	selector, size := x.Selector(calldata), x.Int(4)
	if calldata == nil || calldata.encoded == nil || calldata.encoded.selector == nil {
		size = x.Length(calldata)
	}
	for _, entry := range contract.Entries {
		var chosen *state
		if chosen, s = x.split(s, x.And(x.Le(x.Int(4), size), x.Eq(selector, x.Int(int64(entry.Selector))))); chosen != nil {
			x.dispatchTo(chosen, entry, selector.IsConst())
		}
		if s == nil {
			return
		}
	}
	if contract.Receive != nil {
		var chosen *state
		if chosen, s = x.split(s, x.Eq(size, x.Zero)); chosen != nil {
			x.runEntry(chosen, contract.Receive, nil)
		}
	}
	if s != nil && contract.Fallback != nil {
		x.runEntry(s, contract.Fallback, nil)
		return
	}
	x.revert(s, "no function has this selector")
}

func (x *execution) dispatchTo(s *state, entry *ir.Entry, named bool) {
	if !named {
		x.run.Relays = true
		if entry.Mutability >= ir.View {
			// A relayed getter changes nothing, so only its answer could matter.
			if x.Mode == Proving {
				x.finish(s, x.freshBytes("relayed", x.Const(new(big.Int).SetUint64(x.here()))))
			} else {
				x.cut(s, Excluded, "a relayed getter")
			}
			return
		}
		for f := x.frame; f != nil; f = f.parent {
			if f.site.Func == entry.Func {
				x.cut(s, Bounded, "nested calls of one function")
				return
			}
		}
	}
	args, wellFormed := x.decodeBounded(s, Types(entry.Params), x.Arguments(x.frame.calldata))
	if s = x.require(s, wellFormed, "malformed calldata"); s != nil {
		x.runEntry(s, entry, args)
	}
}

// attempt runs a message that may fail. The state where it does is as it was before.
func (x *execution) attempt(s *state, msg *message, caught bool, body func(*state)) (passed, failed *state) {
	msg.route, msg.static = x.here(), msg.static || x.frame.static
	start, firstCut := s.path, len(x.run.Cuts)
	if caught {
		failed = s.fork()
	}
	passed = x.enter(s, msg, body).state
	if caught {
		fails := x.survivors(firstCut)
		if passed != nil {
			fails = x.And(fails, x.Not(x.since(start, passed.path)))
		}
		failed.returnData = nil
		failed = x.assume(failed, fails)
	}
	return passed, failed
}

func (x *execution) create(s *state, stmt *ir.Create) *state {
	if x.frame.static {
		return x.revert(s, "a deployment in a static call")
	}
	creator, contract, value := x.frame.self, stmt.Contract(), x.operand(s, stmt.Value)
	if x.Mode == Proving && !x.run.Tx.deploys(x.Machine) {
		// From any state the new address is not known, so the contract counts as an outside one.
		address := x.Unknown("created", smt.Range{Min: FirstOrdinary, Max: smt.Mask(160), Default: defaultAddress}, x.Const(new(big.Int).SetUint64(x.here())))
		s.locals[stmt.Dst] = address
		if stmt.OK != nil {
			s.locals[*stmt.OK] = x.Unknown("created.ok", smt.Unsigned(1), address)
		}
		return s
	}
	nonce := 1
	for _, c := range s.world.created {
		if c.creator == creator {
			nonce++
		}
	}
	key := accountKey{x.Const(createdAddress(creator.Address.Value, nonce)), contract}
	if x.accounts[key] == nil {
		x.accounts[key] = &Account{key.address, contract}
	}
	account := x.accounts[key]
	args := x.gatherAll(s, Types(contract.Constructor.Params), x.operands(s, stmt.Args))
	msg := &message{self: account, code: account, caller: creator.Address, value: value}
	passed, failed := x.attempt(s, msg, stmt.OK != nil, func(s *state) {
		s.world = s.world.withCreation(creation{account, creator, x.True})
		if s = x.pay(s, creator, account, value); s != nil {
			x.runEntry(s, contract.Constructor, args)
		}
	})
	if failed != nil { // It has used up a nonce all the same.
		failed.world = failed.world.withCreation(creation{account, creator, x.False})
	}
	dsts := []ir.Local{stmt.Dst}
	if stmt.OK != nil {
		dsts = append(dsts, *stmt.OK)
	}
	return x.merge(assign(passed, dsts, []*smt.Term{account.Address, x.One}), assign(failed, dsts, []*smt.Term{x.Zero, x.Zero}))
}

func (tx *Tx) deploys(m *Machine) bool { return tx.Entry == m.Token.Contract.Constructor }

// createdAddress is the address that CREATE gives: a hash of the RLP list of creator and nonce.
func createdAddress(creator *big.Int, nonce int) *big.Int {
	list := append([]byte{0, 0x80 + 20}, creator.FillBytes(make([]byte, 20))...)
	digits := big.NewInt(int64(nonce)).Bytes()
	if nonce >= 0x80 {
		list = append(list, 0x80+byte(len(digits)))
	}
	list = append(list, digits...)
	list[0] = 0xc0 + byte(len(list)-1)
	hash := abi.Keccak(list)
	return new(big.Int).SetBytes(hash[12:])
}

// pay moves ether, and reverts where there is too little. A nil payee is outside.
func (x *execution) pay(s *state, payer, payee *Account, amount *smt.Term) *state {
	if amount.IsZero() {
		return s
	}
	if s = x.require(s, x.Le(amount, x.ether(s, payer)), "too little ether"); s != nil {
		x.credit(s, payer, x.Sub(x.Zero, amount))
		if payee != nil {
			x.credit(s, payee, amount)
		}
	}
	return s
}

// HasCode is true where an address holds a contract, once the token is deployed.
func (m *Machine) HasCode(w *World, address *smt.Term) *smt.Term {
	known := m.isKnown(w, address)
	ordinary := m.Le(m.Const(FirstOrdinary), address)
	has := known
	if known != m.True && ordinary != m.False {
		has = m.Or(known, m.And(ordinary, m.Ne(m.Input(CodeName, smt.Unsigned(1), address), m.Zero)))
	}
	if m.Mode == Replaying && has == m.True && m.accountIn(w, address) == nil && !slices.Contains(m.Contracts, address) {
		m.Contracts = append(m.Contracts, address)
	}
	return has
}

// isKnown is true for the token, the contracts that it created, and those that it names.
func (m *Machine) isKnown(w *World, address *smt.Term) *smt.Term {
	known := []*smt.Term{m.Eq(address, m.Token.Address)}
	for _, c := range w.created {
		known = append(known, m.And(c.exists, m.Eq(address, c.account.Address)))
	}
	for _, router := range m.Routers {
		known = append(known, m.Eq(address, router))
	}
	return m.Or(known...)
}

// CodeName names the unknown function that is 1 for the outside addresses that hold code.
const CodeName = "code"

func (x *execution) hasCode(s *state, address *smt.Term) *smt.Term {
	has := x.HasCode(s.world, address)
	for f := x.frame; f != nil; f = f.parent {
		if f.constructing {
			has = x.And(has, x.Ne(address, f.self.Address))
		}
	}
	return has
}
