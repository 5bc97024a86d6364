package machine

import (
	"crypto/sha256"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/ir"
)

// request is a call that the code makes to some address.
type request struct {
	op            ir.Op
	target, value *smt.Term
	name          string
	input         *Bytes
	// readOnly requests get the same answer to the same question until the epoch changes.
	readOnly bool
	// starved requests carry no more gas than the stipend.
	starved bool
	// caught is true where the code goes on after a failure.
	caught bool
	// typed requests come from Solidity, which expects code and an answer of the types in returns.
	typed   bool
	returns []*abi.Type
}

func (x *execution) invoke(s *state, stmt *ir.Invoke) *state {
	types, args := x.typed(s, stmt.Args)
	r := request{op: ir.OpCall, target: x.operand(s, stmt.Target), value: x.operand(s, stmt.Value), name: stmt.Name,
		input: x.Encode(x.operand(s, stmt.Selector), types, args), readOnly: stmt.ReadOnly, caught: stmt.OK != nil, typed: true, returns: stmt.Returns}
	if x.Mode != Replaying {
		x.noteRouters(s.world, r.target)
	}
	if s = x.require(s, x.hasCode(s, r.target), "the called address has no code"); s == nil {
		return nil
	}
	passed, failed := x.send(s, r)
	if passed != nil {
		values, wellFormed := x.decodeBounded(passed, stmt.Returns, passed.returnData)
		if passed = x.require(passed, wellFormed, "a malformed answer"); passed != nil {
			assign(passed, stmt.Dsts, x.placeAll(passed, stmt.Returns, values))
		}
	}
	if stmt.OK == nil {
		return passed
	}
	assign(failed, stmt.Dsts, slices.Repeat([]*smt.Term{x.Zero}, len(stmt.Dsts)))
	ok := []ir.Local{*stmt.OK}
	return x.merge(assign(passed, ok, []*smt.Term{x.One}), assign(failed, ok, []*smt.Term{x.Zero}))
}

// noteRouters adds the literal addresses that a target may be, as one for each chain.
func (m *Machine) noteRouters(w *World, target *smt.Term) {
	switch {
	case target.IsChoice():
		m.noteRouters(w, target.Args[1])
		m.noteRouters(w, target.Args[2])
	case target.IsConst() && target.Value.Cmp(FirstOrdinary) >= 0 && m.accountIn(w, target) == nil && !slices.Contains(m.Routers, target):
		m.Routers = append(m.Routers, target)
	}
}

// stipend is the gas of transfer and send, which is too little to change any state.
const stipend = 2300

func (x *execution) rawCall(s *state, stmt *ir.Builtin, args []*smt.Term) *state {
	r := request{op: stmt.Op, target: x.low(s.path, args[1], 160), value: x.Zero, caught: true}
	gas, limited := args[0].Small()
	r.starved = limited && gas <= stipend
	r.readOnly = stmt.Op == ir.OpStaticCall || r.starved
	if stmt.Op == ir.OpCall || stmt.Op == ir.OpCallCode {
		r.value = args[2]
	}
	args = args[len(args)-4:]
	r.input = x.narrow(x.view(s, args[0], args[1]))
	passed, failed := x.send(s, r)
	for _, side := range []*state{passed, failed} {
		if side != nil && !args[3].IsZero() {
			size := x.Length(side.returnData)
			x.copyTo(side, args[2], x.Slice(side.returnData, x.Zero, x.Ite(x.Le(args[3], size), args[3], size)))
		}
	}
	dst := []ir.Local{stmt.Dst}
	return x.merge(assign(passed, dst, []*smt.Term{x.One}), assign(failed, dst, []*smt.Term{x.Zero}))
}

func (m *Machine) accountIn(w *World, address *smt.Term) *Account {
	if address == m.Token.Address {
		return m.Token
	}
	for _, c := range w.created {
		if c.account.Address == address {
			return c.account
		}
	}
	return nil
}

// send makes a request, and returns the states in which it passed and failed, each with its
// return data.
func (x *execution) send(s *state, r request) (passed, failed *state) {
	if target := r.target; target.Op == smt.OpIte && (x.accountIn(s.world, target.Args[1]) != nil || x.accountIn(s.world, target.Args[2]) != nil) {
		yes, no := x.split(s, target.Args[0])
		for i, side := range []*state{yes, no} {
			if r.target = target.Args[1+i]; side != nil {
				sidePassed, sideFailed := x.send(side, r)
				passed, failed = x.merge(passed, sidePassed), x.merge(failed, sideFailed)
			}
		}
		return passed, failed
	}
	account := x.accountIn(s.world, r.target)
	borrows := r.op == ir.OpDelegateCall || r.op == ir.OpCallCode
	// Anyone may have called a created contract, so from any state it is like an outside one.
	if account != nil && (account == x.Token || borrows || !s.world.IsOpen()) {
		return x.sendInside(s, r, account)
	}
	if borrows {
		return x.cut(s, Delegated, "`"+r.op.String()+"` runs code that is not in the source"), nil
	}
	if n, small := r.target.Small(); small && n >= 1 && n <= lastPrecompile {
		return x.precompile(s, r, n), nil
	}
	return x.sendOutside(s, r)
}

func (x *execution) sendInside(s *state, r request, account *Account) (passed, failed *state) {
	from := x.frame
	msg := &message{self: account, code: account, caller: from.self.Address, value: r.value, calldata: r.input, static: r.op == ir.OpStaticCall,
		starved: r.starved || from.starved}
	switch r.op {
	case ir.OpDelegateCall:
		msg.self, msg.caller, msg.value = from.self, from.caller, from.value
	case ir.OpCallCode:
		msg.self = from.self
	}
	hasCode := x.hasCode(s, account.Address) != x.False
	call := &OutsideCall{Target: r.target, Value: r.value, OK: x.True, Name: r.name, Input: r.input, Inside: true, World: s.world}
	site := x.frame.site
	passed, failed = x.attempt(s, msg, r.caught, func(s *state) {
		s.effects = append(s.effects, &Effect{Guard: x.True, Call: call, Site: site})
		switch s = x.pay(s, from.self, msg.self, r.value); {
		case s == nil:
		case hasCode:
			x.dispatch(s)
		default:
			x.finish(s, nil)
		}
	})
	if passed != nil {
		call.Output = passed.returnData
	}
	return passed, failed
}

func (x *execution) sendOutside(s *state, r request) (passed, failed *state) {
	if x.Mode == Searching {
		apart := x.And(x.Ne(r.target, x.Token.Address), x.Or(x.Eq(r.target, x.Zero), x.Lt(x.Int(lastPrecompile), r.target)))
		for _, c := range s.world.created {
			apart = x.And(apart, x.Ne(r.target, c.account.Address))
		}
		x.keep(s, apart, Excluded, "a call to an address that turns out to be known")
	}
	if r.caught && !r.value.IsZero() {
		if s, failed = x.split(s, x.Le(r.value, x.ether(s, x.frame.self))); failed != nil {
			failed.returnData = nil
		}
	}
	if s == nil {
		return nil, failed
	}
	if s = x.require(s, x.Le(r.value, x.ether(s, x.frame.self)), "too little ether"); s == nil {
		return nil, failed
	}
	hasCode := x.True
	if !r.typed {
		hasCode = x.decide(s.path, x.hasCode(s, r.target))
	}
	call := x.answer(s, r, hasCode)
	if hasCode != x.False {
		x.ask(s, hasCode, call)
	}
	s.returnData = call.Output
	passed, refused := x.split(s, call.OK)
	if passed != nil {
		x.credit(passed, x.frame.self, x.Sub(x.Zero, r.value))
		if !call.ReadOnly {
			x.callBack(passed, r.target, hasCode)
			x.changeEpoch(passed, hasCode)
		}
	}
	if refused != nil && r.typed {
		refused.returnData = nil
	}
	return passed, x.merge(refused, failed)
}

func (x *execution) ask(s *state, guard *smt.Term, call *OutsideCall) {
	effect := &Effect{Guard: guard, Call: call, Site: x.frame.site}
	if s.effects = append(s.effects, effect); x.Mode == Replaying {
		x.run.Asked = append(x.run.Asked, effect)
	}
}

// callBack lets a called contract make the transaction's callback, once, if that succeeds.
func (x *execution) callBack(s *state, callee, hasCode *smt.Term) {
	tx := x.run.Tx.Callback
	if tx == nil {
		return
	}
	when := x.And(hasCode, x.Eq(callee, tx.Caller), x.CanCall(s.world, callee))
	for _, effect := range s.effects {
		if earlier := effect.Call; earlier != nil && !earlier.ReadOnly && !earlier.Inside && effect != s.effects[len(s.effects)-1] {
			when = x.And(when, x.Not(x.And(effect.Guard, x.Eq(earlier.Target, callee))))
		}
	}
	if when == x.False {
		return
	}
	inner := x.executeFrom(s.world, s.world, tx)
	when = x.And(when, inner.OK, x.Completes(inner))
	if when == x.False {
		return
	}
	inner.Reached = x.And(x.since(nil, s.path), when)
	x.run.Callbacks, x.run.Writes = append(x.run.Callbacks, inner), append(x.run.Writes, inner.Writes...)
	s.world = x.Choose(when, inner.After, s.world)
	s.effects = append(s.effects, x.mergeEffects(when, inner.Effects, nil)...)
}

func (x *execution) changeEpoch(s *state, when *smt.Term) {
	site := x.Const(new(big.Int).SetUint64(x.here()))
	world := *s.world
	world.epoch = x.Ite(when, site, world.epoch)
	s.world = &world
	if x.Mode == Proving {
		// The callee may pay the caller, as a router does for a swap.
		x.credit(s, x.frame.self, x.Unknown("payment", smt.Unsigned(96), site))
	}
}

const answerPrefix = "answer"

// FailureSuffix ends the name of the unknown that is 1 where an outside call fails.
const FailureSuffix = ".fails"

// IsAnswer reports whether the unknown with a name is a part of an outside contract's answer.
func IsAnswer(name string) bool { return strings.HasPrefix(name, answerPrefix) }

// answer returns what an outside contract says. A call that may change state has an answer of
// its own, named by its place; a read has the one that its question had before.
func (x *execution) answer(s *state, r request, hasCode *smt.Term) *OutsideCall {
	call := &OutsideCall{Target: r.target, Value: r.value, OK: x.True, Name: r.name, Input: r.input, ReadOnly: r.readOnly || x.frame.static, World: s.world, Reads: len(x.run.Reads)}
	name, key := fmt.Sprintf("%s%x", answerPrefix, x.here()), []*smt.Term(nil)
	failureKey := key
	if call.ReadOnly {
		name, failureKey = answerPrefix, []*smt.Term{s.world.epoch, r.target, x.Selector(r.input)}
		key = append(slices.Clip(failureKey), x.question(r.input)...)
	}
	if r.caught {
		call.OK = x.Implies(hasCode, x.Eq(x.Input(name+FailureSuffix, smt.Unsigned(1), failureKey...), x.Zero))
	}
	name = fmt.Sprintf("%s/%d", name, len(key))
	if !r.typed {
		data := x.freshBytes(name, key...)
		call.Output = x.Slice(data, x.Zero, x.Ite(hasCode, data.size, x.Zero))
		return call
	}
	values := make([]Value, len(r.returns))
	for i, t := range r.returns {
		values[i] = x.Fresh(fmt.Sprintf("%s.%d:%s:%d", name, i, t, t.Len), t, key...)
		if values[i].isBounded() {
			x.run.Cuts = append(x.run.Cuts, Cut{Bounded, x.False, "entries of an array", x.frame.site.Place()})
		}
	}
	call.Output = x.Encode(nil, r.returns, values)
	return call
}

// question returns the words that tell one read from another.
func (x *execution) question(input *Bytes) []*smt.Term {
	if size, known := x.Length(input).Small(); known && size >= 4 {
		return x.words(x.Arguments(input), int(size)-4)
	}
	return []*smt.Term{x.Keccak(input)}
}

const (
	recoverSigner  = 1
	hashSHA256     = 2
	identity       = 4
	lastPrecompile = 0x100
)

// SignerName names the unknown function that gives the signer of a signature.
const SignerName = "signer"

func (x *execution) precompile(s *state, r request, address int64) *state {
	switch address {
	case recoverSigner:
		padded := &Bytes{history: x.over(nil, x.Zero, r.input), offset: x.Zero, size: x.Int(128)}
		signer := x.Input(SignerName, smt.Unsigned(160), x.words(padded, 128)...)
		// Nobody forges a signature: it is invalid, or comes from an account that could call.
		invalid := x.Eq(signer, x.Zero)
		x.keep(s, x.Or(invalid, x.And(x.Le(x.Const(FirstOrdinary), signer), x.Ne(signer, x.Token.Address))), Excluded, "a forged signature")
		s.returnData = x.Slice(x.pieceBytes(piece{signer, 0, 32}), x.Zero, x.Ite(invalid, x.Zero, x.Int(32)))
		call := &OutsideCall{Target: r.target, Value: x.Zero, OK: x.True, Name: "ecrecover", Input: r.input, Output: s.returnData, ReadOnly: true, World: s.world}
		x.ask(s, x.True, call)
	case hashSHA256:
		if key := x.Keccak(r.input); key.IsConst() {
			sum := sha256.Sum256(x.Spell(r.input, smt.NewModel()))
			s.returnData = x.literal(sum[:])
		} else {
			s.returnData = x.pieceBytes(piece{x.Unknown("sha256", smt.Unsigned(wordBits), key), 0, 32})
		}
	case identity:
		s.returnData = r.input
	default:
		return x.cut(s, Unmodelled, fmt.Sprintf("the precompile at address %d is not modelled", address))
	}
	return s
}
