package machine

import (
	"slices"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/ir"
)

// frame is an internal function under way.
type frame struct {
	*message
	parent *frame
	site   Site
	depth  int
	// route tells this call, and its turn of each loop, from all others. It is the same in a
	// replay, so it names what outside contracts answer.
	route                    uint64
	left, broken, continuing []*state
}

func onward(route uint64, step int) uint64 {
	route = (route ^ uint64(step+1)) * 0x9E3779B97F4A7C15
	return route ^ route>>31
}

// here names the statement that is being run.
func (x *execution) here() uint64 {
	return onward(onward(x.frame.route, int(x.frame.site.Span.Start)), int(x.frame.site.Span.End))
}

// call runs a function, and returns the state after it and its results.
func (x *execution) call(s *state, fn *ir.Func, args []*smt.Term) (*state, []*smt.Term) {
	caller := x.frame
	if x.tooDeep(fn) {
		return x.cut(s, Bounded, "nested calls of one function"), nil
	}
	if !x.visited[fn] {
		x.visited[fn] = true
		x.run.Funcs = append(x.run.Funcs, fn)
	}
	calledAt := caller.site
	x.frame = &frame{message: caller.message, parent: caller, depth: caller.depth + 1, route: x.here(),
		site: Site{Span: fn.Span, Func: fn, Caller: &calledAt}}
	saved := s.locals
	s.locals = make([]*smt.Term, fn.Locals)
	copy(s.locals, args)
	for i := range fn.Results {
		s.locals[fn.Params+i] = x.Zero
	}
	s = x.block(s, fn.Body)
	if s != nil {
		s.locals = s.locals[:fn.Params+fn.Results]
		clear(s.locals[:fn.Params])
	}
	s = x.mergeAll(s, x.frame.left)
	x.frame = caller
	if s == nil {
		return nil, nil
	}
	results := s.locals[fn.Params:]
	s.locals = saved
	return s, results
}

func (x *execution) tooDeep(fn *ir.Func) bool {
	if x.frame.depth >= maxDepth {
		panic(abandon{"calls nest too deeply"})
	}
	active := 0
	for f := x.frame; f != nil; f = f.parent {
		if f.site.Func == fn {
			active++
		}
	}
	return active > Bound && x.Mode != Replaying
}

func (x *execution) block(s *state, body []ir.Stmt) *state {
	for _, stmt := range body {
		if s == nil {
			break
		}
		s = x.statement(s, stmt)
	}
	return s
}

func (x *execution) spend() {
	const clockEvery = 256
	x.steps++
	if x.steps > stepsPerRun || x.Size() > x.termLimit {
		panic(abandon{"the call is too large to explore"})
	}
	if x.steps%clockEvery == 1 && x.ctx.Err() != nil {
		panic(OutOfTime)
	}
}

func (x *execution) operand(s *state, o ir.Operand) *smt.Term {
	if o.Const != nil {
		return x.Const(o.Const)
	}
	return x.tame(x.resolve(s.path, s.locals[o.Local]))
}

func (x *execution) operands(s *state, os []ir.Operand) []*smt.Term {
	words := make([]*smt.Term, len(os))
	for i, o := range os {
		words[i] = x.operand(s, o)
	}
	return words
}

func assign(s *state, dsts []ir.Local, words []*smt.Term) *state {
	if s != nil {
		for i, dst := range dsts {
			s.locals[dst] = words[i]
		}
	}
	return s
}

func (x *execution) statement(s *state, stmt ir.Stmt) *state {
	x.spend()
	f := x.frame
	f.site.Span = stmt.Place()
	switch stmt := stmt.(type) {
	case *ir.Move:
		x.move(s, stmt)
	case *ir.Builtin:
		return x.builtin(s, stmt)
	case *ir.Arith:
		return x.arith(s, stmt)
	case *ir.If:
		cond := x.nonZero(x.operand(s, stmt.Cond))
		if x.Mode != Searching {
			x.run.Branches = append(x.run.Branches, Branch{stmt, cond, f.site, len(x.run.Writes)})
		}
		yes, no := x.split(s, cond)
		yes = x.block(yes, stmt.Then)
		return x.merge(yes, x.block(no, stmt.Else))
	case *ir.Call:
		s, results := x.call(s, stmt.Func, x.operands(s, stmt.Args))
		return assign(s, stmt.Dsts, results)
	case *ir.Loop:
		return x.loop(s, stmt)
	case *ir.Break:
		f.broken = append(f.broken, s)
		return nil
	case *ir.Continue:
		f.continuing = append(f.continuing, s)
		return nil
	case *ir.Leave:
		s.locals = s.locals[:f.site.Func.Params+f.site.Func.Results]
		clear(s.locals[:f.site.Func.Params])
		f.left = append(f.left, s)
		return nil
	case *ir.Revert:
		return x.revert(s, stmt.Reason)
	case *ir.Unsupported:
		return x.cut(s, Unmodelled, stmt.Reason)
	case *ir.Invoke:
		return x.invoke(s, stmt)
	case *ir.Create:
		return x.create(s, stmt)
	default:
		return x.data(s, stmt)
	}
	return s
}

func (x *execution) move(s *state, stmt *ir.Move) {
	fn := x.frame.site.Func
	if x.frame.parent.site.Func == nil && x.frame.outermost && fn.Results > 0 && int(stmt.Dst) == fn.Params && stmt.Span.File != nil {
		x.run.ReturnedAt = stmt.Span
	}
	s.locals[stmt.Dst] = x.operand(s, stmt.Src)
	if x.Mode == Replaying && fn.Results > 0 && int(stmt.Dst) == fn.Params {
		x.run.Results = append(x.run.Results, Result{s.locals[stmt.Dst], x.frame.site})
	}
}

// data runs the statements that move values between storage, memory and logs.
func (x *execution) data(s *state, stmt ir.Stmt) *state {
	switch stmt := stmt.(type) {
	case *ir.Load:
		s.locals[stmt.Dst] = x.load(s, stmt.Space, x.operand(s, stmt.Slot), Field{stmt.Offset, stmt.Bits})
	case *ir.Store:
		return x.store(s, stmt.Space, x.operand(s, stmt.Slot), Field{stmt.Offset, stmt.Bits}, x.operand(s, stmt.Src))
	case *ir.HashSlot:
		s.locals[stmt.Dst] = x.Hash(x.operands(s, stmt.Words), 32*len(stmt.Words))
	case *ir.KeccakSlot:
		key := x.Keccak(x.bytesAt(s, x.operand(s, stmt.Key)))
		s.locals[stmt.Dst] = x.Hash([]*smt.Term{key, x.operand(s, stmt.Slot)}, 64)
	case *ir.LoadBytes:
		s.locals[stmt.Dst] = x.loadBytes(s, x.operand(s, stmt.Slot), stmt.LengthOnly)
	case *ir.StoreBytes:
		return x.storeBytes(s, x.operand(s, stmt.Slot), x.bytesAt(s, x.operand(s, stmt.Src)))
	case *ir.Alloc:
		s.locals[stmt.Dst] = x.allocate()
	case *ir.Literal:
		s.locals[stmt.Dst] = x.placeBytes(s, x.literal(stmt.Data))
	case *ir.Encode:
		return x.encode(s, stmt)
	case *ir.Decode:
		values, wellFormed := x.decodeBounded(s, stmt.Types, x.bytesAt(s, x.operand(s, stmt.Src)))
		if s = x.require(s, wellFormed, "malformed data"); s != nil {
			return assign(s, stmt.Dsts, x.placeAll(s, stmt.Types, values))
		}
	case *ir.Emit:
		args := x.gatherAll(s, Types(stmt.Event.Params), x.operands(s, stmt.Args))
		return x.log(s, &Event{Decl: stmt.Event, Args: args, types: stmt.Types})
	default:
		return x.cut(s, Unmodelled, "an unknown kind of statement")
	}
	return s
}

func (x *execution) log(s *state, event *Event) *state {
	if x.frame.static {
		return x.revert(s, "an event in a static call")
	}
	event.Emitter = x.frame.self
	s.effects = append(s.effects, &Effect{Guard: x.True, Event: event, Site: x.frame.site})
	return s
}

// loop unrolls a loop. Only turns that may or may not be the last count against Bound.
func (x *execution) loop(s *state, loop *ir.Loop) *state {
	f := x.frame
	outerBroken, outerContinuing, route := f.broken, f.continuing, f.route
	f.broken = nil
	writes := len(x.run.Writes)
	for turn, uncertain := 0, 0; s != nil; turn++ {
		if x.spend(); turn > mostTurns && x.Mode != Replaying && !x.run.Tx.deploys(x.Machine) {
			if f.site.Span = loop.Span; len(x.run.Writes) > writes {
				s = x.cut(s, Unmodelled, "a loop is too long to follow")
				break
			}
			if turn > mostIdleTurns {
				s = x.cut(s, Bounded, "turns of a loop")
				break
			}
		}
		f.route, f.continuing = onward(route, turn), nil
		exits, counted := len(f.broken)+len(f.left), false
		run := func(body []ir.Stmt) {
			for i := 0; i < len(body) && s != nil; i++ {
				s = x.statement(s, body[i])
				if !counted && len(f.broken)+len(f.left) > exits && (s != nil || len(f.continuing) > 0) {
					counted = true
					if uncertain++; uncertain > Bound {
						f.site.Span = loop.Span
						s, f.continuing = x.cut(x.mergeAll(s, f.continuing), Bounded, "turns of a loop"), nil
					}
				}
			}
		}
		run(loop.Body)
		s, f.continuing = x.mergeAll(s, f.continuing), nil
		run(loop.Post)
	}
	s = x.mergeAll(nil, f.broken)
	f.broken, f.continuing, f.route = outerBroken, outerContinuing, route
	return s
}

func (x *execution) revert(s *state, reason string) *state {
	if s != nil && x.Mode == Replaying {
		x.run.Reverts = append(x.run.Reverts, Revert{x.frame.site, reason})
	}
	return nil
}

// require reverts where cond is false.
func (x *execution) require(s *state, cond *smt.Term, reason string) *state {
	fails := x.Not(x.decide(s.path, cond))
	if fails == x.True {
		return x.revert(s, reason)
	}
	s.path = s.path.with(x.Not(fails))
	return s
}

func (x *execution) cut(s *state, kind CutKind, reason string) *state {
	x.run.Cuts = append(x.run.Cuts, Cut{kind, x.since(nil, s.path), reason, x.frame.site.Place()})
	return nil
}

// keep cuts the part of a state where cond is false. The state goes on even if nothing is left
// of it: its path is then false.
func (x *execution) keep(s *state, cond *smt.Term, kind CutKind, reason string) {
	if cond = x.decide(s.path, cond); cond == x.True {
		return
	}
	x.cut(&state{path: s.path.with(x.Not(cond))}, kind, reason)
	if cond == x.False {
		cond = x.Eq(x.Unknown("never", smt.Unsigned(1)), x.Zero)
		s.path = s.path.with(x.Not(cond))
	}
	s.path = s.path.with(cond)
}

// survivors is true where a part of the run, which made the cuts from first on, made none.
func (x *execution) survivors(first int) *smt.Term {
	return x.Completes(&Run{Cuts: slices.Clone(x.run.Cuts[first:])})
}
