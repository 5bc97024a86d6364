package symexec

import (
	"fmt"
	"slices"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/symexec/machine"
)

// guessedTx is a call of a getter inside a guess. It shares no unknown with the calls that must
// preserve the guess.
func (a *analysis) guessedTx(getter *ir.Entry) *machine.Tx {
	tx := a.NewTx("guess", getter)
	tx.Caller = a.Const(machine.DefaultCaller)
	tx.Origin = tx.Caller
	return tx
}

// generalised makes a guess of a condition on some unknowns, which is worked out once for each world.
func (a *analysis) generalised(text string, keys []*smt.Term, holds func(*machine.World) *smt.Term) *invariant {
	general := map[*machine.World]*smt.Term{a.open: holds(a.open)}
	depends := &machine.Run{}
	for _, unknown := range a.Find(isUnknown, general[a.open]) {
		if open := a.opening.CellOf(unknown); open != nil {
			depends.Reads = append(depends.Reads, machine.Read{Access: machine.Access{Cell: open.Cell}})
		}
	}
	return &invariant{text: text, keys: keys, at: func(world *machine.World, values []*smt.Term) *smt.Term {
		if machine.Agree(a.open, world, depends) {
			world = a.open
		} else if general[world] == nil {
			general[world] = holds(world)
		}
		pairs, typed := map[*smt.Term]*smt.Term{}, a.True
		for i, key := range keys {
			pairs[key], typed = values[i], a.And(typed, a.Within(values[i], key))
		}
		return a.Implies(typed, a.Substitute(pairs).Apply(general[world]))
	}}
}

// accountGetters returns the standards' getters that give an address for a number.
func (a *analysis) accountGetters() (getters []*ir.Entry) {
	for _, o := range a.obligations {
		params, returns := o.entry.Params, o.entry.Returns
		if o.target != nil && o.target.Decl.View && !slices.Contains(getters, o.entry) &&
			len(params) == 1 && params[0].Type.Kind == abi.Uint && len(returns) == 1 && returns[0].Type.Kind == abi.Address {
			getters = append(getters, o.entry)
		}
	}
	return getters
}

// getterGuesses are that the suspected cases about getters never hold. Such a case speaks of one
// state, and so may be an invariant itself. One with products is too costly to try.
func (a *analysis) getterGuesses() (guesses []*invariant) {
	for _, o := range a.suspectedOf(false) {
		if o.model == nil || !a.isAboutGetter(o) || !a.isLinear(o.goal) {
			continue
		}
		tx := a.guessedTx(o.entry)
		var keys []*smt.Term
		for _, arg := range tx.Args {
			keys = append(keys, a.Find(isUnknown, arg.Word)...)
		}
		text := fmt.Sprintf("`%s` keeps to %s", o.entry.Name, o.check.Rule.ID)
		guesses = a.guessing(guesses, a.generalised(text, keys, func(world *machine.World) *smt.Term {
			scene := a.judge.Consider(o.of, o.target, a.Execute(world, tx))
			return a.Not(a.And(scene.Broken, scene.Followed()))
		}))
	}
	return guesses
}

// isAboutGetter reports whether a case depends on nothing but the state and a getter's words.
func (a *analysis) isAboutGetter(o *obligation) bool {
	return o.target != nil && o.target.Decl.View && len(o.of.For) == 0 && !slices.Contains(a.actions, o.entry) &&
		!slices.ContainsFunc(o.entry.Params, func(param abi.Param) bool { return !param.Type.IsWord() })
}

func (a *analysis) isLinear(t *smt.Term) bool {
	return len(a.Find(func(t *smt.Term) bool { return t.Op == smt.OpMul || t.Op == smt.OpDiv }, t)) == 0
}
