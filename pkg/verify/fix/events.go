package fix

import (
	"slices"
	"strings"

	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/sema"
)

// emissions returns a function's emissions of an event with so many arguments.
func emissions(function *sema.Function, event string, args int) (found []*ast.Call) {
	for _, statement := range statements(function.Body) {
		if call := callOf(statement); call != nil && calledName(call) == event && len(call.Args) == args && call.Names == nil {
			found = append(found, call)
		}
	}
	return found
}

// event writes an emission in a function, and declares the event if the token lacks it.
func (s *site) event(function *sema.Function, name string, args ...string) string {
	switch decl := s.declared(name, len(args)); {
	case decl == nil:
		s.failed = true
	case len(eventsLike(decl, function.Lookup(name))) > 0:
	case len(eventsLike(decl, s.token.Lookup(name))) > 0:
		s.failed = true // An heir declares it, and a second declaration would clash.
	default:
		s.declareEvent(decl)
	}
	return s.emit(name, args...)
}

// correctArgs replaces those of an emission's arguments that differ.
func (s *site) correctArgs(emission *ast.Call, args ...string) {
	for i, arg := range emission.Args {
		if !same(text(arg), args[i]) {
			s.replace(arg, args[i])
		}
	}
}

// blamedWrite returns the plain write at the finding's location.
func (s *site) blamedWrite(keys int) (write, bool) {
	w, ok := s.writeOf(s.here.statement, keys)
	return w, ok && w.sign == 0 && s.isRepeatable(w.value)
}

// emitGrant emits an event of (owner, grantee, value), as Approval and ApprovalForAll are.
func emitGrant(s *site, event string) string {
	summary := "Emit " + event + " with what is stored."
	if w, ok := s.writeOf(s.here.statement, 2); ok && len(emissions(s.here.function, event, 3)) == 0 {
		value := text(w.target)
		if _, isName := w.value.(*ast.Ident); isName && w.sign == 0 {
			value = text(w.value)
		}
		s.around(s.here.function, w.statement, "", s.event(s.here.function, event, text(w.keys[0]), text(w.keys[1]), value))
		return summary
	}
	for _, function := range s.entries() {
		if !s.grants(function, event) {
			continue
		}
		args := []string{"msg.sender", s.param(function, 0), s.param(function, 1)}
		if wrong := emissions(function, event, 3); len(wrong) == 1 {
			s.correctArgs(wrong[0], args...)
		} else if len(wrong) == 0 && function == s.here.function {
			s.beforeLeaving(function, s.event(function, event, args...))
		}
	}
	return summary
}

// grants reports whether a standard's function takes the last two arguments of an event.
func (s *site) grants(function *sema.Function, event string) bool {
	decl := s.declared(event, 3)
	return decl != nil && sema.Signature("", function.Type().Params) == abi.Signature("", decl.Params[1:])
}

func (s *site) beforeLeaving(function *sema.Function, statement string) {
	if last, returns := lastOf(function.Body).(*ast.Return); returns {
		s.before(last, statement)
	} else {
		s.atEnd(function.Body, statement)
	}
}

func emitTokenApproval(s *site) string {
	if w, ok := s.blamedWrite(1); ok && len(emissions(s.here.function, "Approval", 3)) == 0 {
		function, id := s.here.function, text(w.keys[0])
		s.around(function, w.statement, "", s.event(function, "Approval", s.getter(function, "ownerOf", id), w.stored(zeroAddress), id))
	} else if call := callOf(s.here.statement); call != nil && slices.Contains(emissions(s.here.function, "Approval", 3), call) {
		s.correctArgs(call, s.getter(s.here.function, "ownerOf", text(call.Args[2])), text(call.Args[1]), text(call.Args[2]))
	}
	return "Emit Approval with the token's owner."
}

func emitTokenTransfer(s *site) string {
	if w, ok := s.blamedWrite(1); ok && len(emissions(s.here.function, "Transfer", 3)) == 0 {
		s.around(s.here.function, w.statement, s.event(s.here.function, "Transfer", text(w.target), w.stored(zeroAddress), text(w.keys[0])), "")
	}
	return "Emit Transfer where the owner changes."
}

func emitURI(s *site) string {
	if w, ok := s.writeOf(s.here.statement, 1); ok {
		function, id := s.here.function, text(w.keys[0])
		s.around(function, w.statement, "", s.event(function, "URI", s.getter(function, "uri", id), id))
	}
	return "Emit URI where it changes."
}

// ledger describes the event for one standard's movements of balances.
type ledger struct {
	event string
	keys  int
	// from is the sender's place among the event's arguments. The recipient's is the next.
	from int
	// account is the holder's place among the keys.
	account int
	args    func(from, to string, w write, amount string) []string
}

func emitTransfer(s *site) string {
	s.logMovements(ledger{event: "Transfer", keys: 1, args: func(from, to string, _ write, amount string) []string {
		return []string{from, to, amount}
	}})
	return "Emit Transfer for each change of a balance."
}

func emitTransferSingle(s *site) string {
	l := ledger{event: "TransferSingle", keys: 2, from: 1}
	if w, ok := s.writeOf(s.here.statement, l.keys); ok && len(emissions(s.here.function, "TransferBatch", 5)) == 0 {
		for _, variable := range sema.Only[*sema.Variable](s.here.function.Lookup(w.store)) {
			if store := variable.Type(); store.Kind == sema.Mapping && store.Key.IsInteger() {
				l.account = 1
			}
		}
		l.args = func(from, to string, w write, amount string) []string {
			return []string{"msg.sender", from, to, text(w.keys[1-l.account]), amount}
		}
		s.logMovements(l)
	}
	return "Emit TransferSingle for each change of a balance."
}

// logMovements adds an event for each write to the blamed balances that has none in its function.
func (s *site) logMovements(l ledger) {
	blamed, ok := s.blamedMovement(l.keys)
	if !ok {
		return
	}
	m := movements{site: s, ledger: l, function: s.here.function}
	m.logged = emissions(m.function, l.event, len(l.args("", "", blamed, "")))
	for _, statement := range statements(m.function.Body) {
		if w, ok := s.writeOf(statement, l.keys); ok && w.store == blamed.store {
			m.writes = append(m.writes, w)
		}
	}
	if len(m.writes) == 1 && len(m.logged) == 1 && !s.isTransfer() {
		from, to := m.parties(blamed)
		s.correctArgs(m.logged[0], l.args(from, to, blamed, m.amountOf(blamed))...)
		return
	}
	for _, w := range m.writes {
		if !m.isLogged(w) {
			m.log(w)
		}
	}
}

// blamedMovement returns the write to a balance at the finding's location. Where that is an event, or
// some other write, it returns the function's first.
func (s *site) blamedMovement(keys int) (write, bool) {
	if s.here.function != nil {
		for _, statement := range append([]ast.Stmt{s.here.statement}, statements(s.here.function.Body)...) {
			if w, ok := s.writeOf(statement, keys); ok && s.showsAsStored(w.store) {
				return w, true
			}
		}
	}
	return write{}, false
}

// showsAsStored reports whether balanceOf returns what a mapping holds. An amount of shares does not
// belong in an event.
func (s *site) showsAsStored(store string) bool {
	if len(sema.Only[*sema.Variable](s.token.Lookup("balanceOf"))) > 0 {
		return store == "balanceOf"
	}
	for _, function := range sema.Only[*sema.Function](s.token.Lookup("balanceOf")) {
		for _, result := range nodes[*ast.Return](function.Function) {
			if call, isCall := result.Value.(*ast.Call); isCall && isSuperCall(function, call) || result.Value == nil {
				continue
			}
			if returned, keys := splitKeys(ast.Unparen(result.Value)); returned != store || len(keys) == 0 {
				return false
			}
		}
	}
	return true
}

// isTransfer reports whether the finding is about one of the standard's own functions.
func (s *site) isTransfer() bool { return len(s.entries()) > 0 }

// movements are one function's writes to the balances, and the events that it has.
type movements struct {
	*site
	ledger
	function *sema.Function
	writes   []write
	logged   []*ast.Call
}

func (m movements) holder(w write) string { return text(w.keys[m.account]) }

func (m movements) isLogged(w write) bool {
	return slices.ContainsFunc(m.logged, func(call *ast.Call) bool {
		return w.sign <= 0 && same(text(call.Args[m.from]), m.holder(w)) || w.sign >= 0 && same(text(call.Args[m.from+1]), m.holder(w))
	})
}

// debits returns the debits that may pay for a credit: those of its block, or else of the function.
func (m movements) debits(credit write) []write {
	all := slices.DeleteFunc(slices.Clone(m.writes), func(w write) bool { return w.sign >= 0 })
	near := slices.DeleteFunc(slices.Clone(all), func(w write) bool {
		return blockOf(m.function, w.statement) != blockOf(m.function, credit.statement)
	})
	if len(near) > 0 {
		return near
	}
	return all
}

// parties returns who sends and who receives what a write moves.
func (m movements) parties(w write) (from, to string) {
	if w.sign < 0 {
		return m.holder(w), zeroAddress
	}
	if debits := m.debits(w); w.sign > 0 && len(debits) > 0 {
		return m.holder(debits[0]), m.holder(w)
	}
	// A helper that takes a fee is told the sender, if anything.
	for _, param := range m.function.Params {
		if m.isTransfer() && text(param.Type) == "address" && param.Identifier() != m.holder(w) {
			return param.Identifier(), m.holder(w)
		}
	}
	return zeroAddress, m.holder(w)
}

func (m movements) amountOf(w write) string {
	if _, isName := w.value.(*ast.Ident); w.sign == 0 && !isName {
		return text(w.target)
	}
	return w.amount()
}

func (m movements) log(w write) {
	emit := func(from, to, amount string) string {
		return m.site.event(m.function, m.ledger.event, m.args(from, to, w, amount)...)
	}
	paysForCredit := slices.ContainsFunc(m.writes, func(other write) bool {
		return other.sign > 0 && slices.ContainsFunc(m.debits(other), func(debit write) bool { return debit.statement == w.statement })
	})
	from, to := m.parties(w)
	switch {
	case paysForCredit:
	case w.sign == 0 && m.function.Kind != ast.KindConstructor:
		// The old balance may be anything, so it is burned and the new one minted.
		minted := emit(zeroAddress, to, text(w.target))
		if w.value == nil || isNumber(w.value, "0") {
			minted = ""
		}
		m.around(m.function, w.statement, emit(to, zeroAddress, text(w.target)), minted)
	case w.sign != 0 && !m.isRepeatable(w.value):
		m.failed = true
	case w.sign != 0 && strings.Contains(w.amount(), w.store+"["):
		m.around(m.function, w.statement, emit(from, to, w.amount()), "")
	default:
		m.around(m.function, w.statement, "", emit(from, to, m.amountOf(w)))
	}
}
