package symexec

import (
	"math/big"
	"slices"
	"strings"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/symexec/machine"
)

// polisher changes a model for as long as it still meets a goal.
type polisher struct {
	*analysis
	goal  *smt.Term
	model *smt.Model
	q     *quarry
}

var (
	nicknames = func() (all []*big.Int) {
		for _, digit := range []int64{0xA, 0xB, 0xC, 0xD, 0xE, 1, 2, 3, 4, 5, 6, 8, 9} {
			all = append(all, machine.Nickname(digit))
		}
		return all
	}()
	roundAmounts = []*big.Int{big.NewInt(100), big.NewInt(1), big.NewInt(1_000_000), new(big.Int).Exp(big.NewInt(10), big.NewInt(18), nil)}
	usualSizes   = []*big.Int{big.NewInt(1_000_000), big.NewInt(18), big.NewInt(1)}
)

// polish gives a witness a model with as few calls, and as plain values, as will do.
func (a *analysis) polish(q *quarry, model *smt.Model, witness *Witness) {
	p := &polisher{a, q.goal, model, q}
	p.dropSteps(q.on.steps)
	p.plainValues()
	p.dropGoBetweens()
	if usual := p.usual(isConstructorArgument); !p.insist(usual) {
		witness.OddDeployment = true
	}
	witness.OddAnswers = !p.insist(p.usual(isAddressAnswer)) || p.needsAnswer()
	p.dropSteps(q.on.steps)
	p.plainBystanders()
	witness.Model = p.model
}

func (p *polisher) adopt(model *smt.Model) bool {
	if !model.Holds(p.goal) {
		return false
	}
	p.model = model
	return true
}

// try gives an unknown the first of some values that will do.
func (p *polisher) try(unknown *smt.Term, values ...*big.Int) bool {
	return slices.ContainsFunc(values, func(v *big.Int) bool {
		return p.model.Value(unknown).Cmp(v) == 0 || v.Cmp(unknown.Min) >= 0 && v.Cmp(unknown.Max) <= 0 && p.adopt(p.model.With(unknown, v))
	})
}

func (p *polisher) dropSteps(steps []step) {
	for dropped := true; dropped; {
		dropped = false
		for _, s := range slices.Backward(steps) {
			if p.model.Value(s.chosen).Sign() != 0 && p.try(s.chosen, p.Zero.Value) {
				dropped = true
			}
		}
	}
}

// dropGoBetweens leaves out a call that only passes something on, by letting its caller play the
// recipient's part. The judged caller never becomes the deployer: it shows that anybody can call.
func (p *polisher) dropGoBetweens() {
	if isTrait(p.q.check.Rule) {
		return
	}
	for _, s := range slices.Backward(p.q.on.steps) {
		if p.model.Value(s.chosen).Sign() == 0 {
			continue
		}
		for _, arg := range inputsOf(s.tx)[1:] {
			if !isAddress(arg) {
				continue
			}
			giver, taker := p.model.Value(s.tx.Caller), p.model.Value(arg)
			promotes := taker.Cmp(p.model.Value(p.q.run.Tx.Caller)) == 0 && giver.Cmp(p.model.Value(p.q.on.deployment.Tx.Caller)) == 0
			if taker.Cmp(machine.FirstOrdinary) >= 0 && !promotes && p.adopt(p.recast(giver, taker).With(s.chosen, p.Zero.Value)) {
				p.dropSteps(p.q.on.steps)
				break
			}
		}
	}
}

// recast returns the model with the giver in the taker's part. If the judged call has both, they
// change places, and so stay two.
func (p *polisher) recast(giver, taker *big.Int) *smt.Model {
	has := func(account *big.Int) func(*smt.Term) bool {
		return func(input *smt.Term) bool { return isAddress(input) && p.model.Value(input).Cmp(account) == 0 }
	}
	judged := inputsOf(p.q.run.Tx)
	swaps := slices.ContainsFunc(judged, has(giver)) && slices.ContainsFunc(judged, has(taker))
	model := p.model
	for _, input := range p.inputs() {
		switch {
		case has(taker)(input):
			model = model.With(input, giver)
		case swaps && has(giver)(input) && input != p.q.on.deployment.Tx.Caller:
			model = model.With(input, taker)
		}
	}
	return model
}

// inputsOf returns a call's caller and its one-word arguments.
func inputsOf(tx *machine.Tx) []*smt.Term {
	inputs := []*smt.Term{tx.Caller}
	for _, arg := range tx.Args {
		if arg.Word != nil && isUnknown(arg.Word) {
			inputs = append(inputs, arg.Word)
		}
	}
	return inputs
}

// inputs are those of all the calls that are made.
func (p *polisher) inputs() []*smt.Term {
	all := inputsOf(p.q.on.deployment.Tx)
	if p.q.run == p.q.on.deployment {
		return all
	}
	for _, s := range p.q.on.steps {
		if p.model.Value(s.chosen).Sign() != 0 {
			all = append(all, inputsOf(s.tx)...)
		}
	}
	return append(all, inputsOf(p.q.run.Tx)...)
}

// plainBystanders gives telling values to the inputs that the goal does not rest on: each address
// is a party of its own, and no amount is 0 by chance.
func (p *polisher) plainBystanders() {
	support, model := p.unknowns(), p.model
	deployer, inputs := p.q.on.deployment.Tx.Caller, p.inputs()
	var used []*big.Int
	for _, unknown := range append(support, deployer) {
		used = append(used, model.Value(unknown))
	}
	for _, input := range inputs {
		free := slices.IndexFunc(nicknames, func(v *big.Int) bool { return !slices.ContainsFunc(used, equalTo(v)) })
		switch {
		case input == deployer || slices.Contains(support, input):
		case isAddress(input) && free >= 0:
			model, used = model.With(input, nicknames[free]), append(used, nicknames[free])
		case isConstructorArgument(input) && input.Max.BitLen() == 8:
			model = model.With(input, usualSizes[1])
		case strings.Contains(input.Name, ":uint") && input.Max.BitLen() > 8:
			model = model.With(input, roundAmounts[0])
		}
	}
	p.adopt(model)
}

func equalTo(v *big.Int) func(*big.Int) bool {
	return func(other *big.Int) bool { return other.Cmp(v) == 0 }
}

func (p *polisher) unknowns() []*smt.Term {
	return slices.DeleteFunc(p.model.Support(p.goal), func(t *smt.Term) bool { return !isUnknown(t) })
}

func isAddress(unknown *smt.Term) bool { return unknown.Max.Cmp(smt.Mask(160)) == 0 }

func isConstructorArgument(unknown *smt.Term) bool {
	return strings.HasPrefix(unknown.Name, machine.DeployLabel+".") && isArgument(unknown) && unknown.Max.BitLen() >= 8
}

func isArgument(unknown *smt.Term) bool {
	return len(unknown.Args) == 0 && strings.Contains(unknown.Name, ":") && !machine.IsAnswer(unknown.Name) && !strings.HasSuffix(unknown.Name, machine.LengthSuffix)
}

func isAddressAnswer(unknown *smt.Term) bool {
	return machine.IsAnswer(unknown.Name) && isAddress(unknown)
}

func (p *polisher) plainValues() {
	unknowns := p.unknowns()
	parties := append(slices.Clip(unknowns), p.q.on.deployment.Tx.Caller)
	for _, unknown := range unknowns {
		switch {
		case isAddress(unknown):
			p.plainAddress(unknown, parties)
		case isConstructorArgument(unknown):
			p.try(unknown, usualSizes...)
		case isArgument(unknown) && unknown.Max.BitLen() > 8 && p.try(unknown, roundAmounts[:2]...):
		case !p.try(unknown, unknown.Value) && p.model.Value(unknown).BitLen() > 7:
			p.try(unknown, roundAmounts...)
		}
	}
}

// plainAddress makes an address a party of its own if it can be, and gives it a readable number.
func (p *polisher) plainAddress(unknown *smt.Term, all []*smt.Term) {
	now := p.model.Value(unknown)
	isUsed := func(v *big.Int) bool {
		return slices.ContainsFunc(all, func(other *smt.Term) bool { return other != unknown && p.model.Value(other).Cmp(v) == 0 })
	}
	free := slices.DeleteFunc(append([]*big.Int{unknown.Value}, nicknames...), func(v *big.Int) bool { return v.Cmp(machine.FirstOrdinary) < 0 || isUsed(v) })
	if len(free) == 0 || p.try(unknown, free[0]) || slices.ContainsFunc(nicknames, equalTo(now)) {
		return
	}
	renamed := p.model.Renamed(now, free[0])
	if now.Cmp(machine.FirstOrdinary) < 0 {
		// A small number may also be an amount, which must stay.
		renamed = p.model
		for _, other := range all {
			if isAddress(other) && p.model.Value(other).Cmp(now) == 0 {
				renamed = renamed.With(other, free[0])
			}
		}
	}
	p.adopt(renamed)
}

// usual is true where the unknowns that wanted picks are ordinary addresses, or numbers that are
// neither 0 nor enormous.
func (p *polisher) usual(wanted func(*smt.Term) bool) *smt.Term {
	var facts []*smt.Term
	for _, unknown := range p.unknowns() {
		switch {
		case !wanted(unknown):
		case isAddress(unknown):
			facts = append(facts, p.Le(p.Const(machine.FirstOrdinary), unknown), p.Ne(unknown, p.Token.Address))
		default:
			facts = append(facts, p.Lt(p.Zero, unknown), p.Le(unknown, p.Const(smt.Pow2(128))))
		}
	}
	return p.And(facts...)
}

// insist makes a wish a part of the goal, if the goal can be met with it.
func (p *polisher) insist(wish *smt.Term) bool {
	goal := p.And(p.goal, wish)
	if p.model.Holds(wish) {
		p.goal = goal
		return true
	}
	model := p.solve(goal)
	if model != nil {
		p.goal, p.model = goal, model
		p.plainValues()
	}
	return model != nil
}

// needsAnswer reports whether the goal depends on a number or a truth from another contract.
func (p *polisher) needsAnswer() bool {
	return slices.ContainsFunc(p.unknowns(), func(t *smt.Term) bool {
		if !machine.IsAnswer(t.Name) || isAddress(t) {
			return false
		}
		if strings.HasSuffix(t.Name, machine.FailureSuffix) {
			return p.model.Value(t).Sign() != 0
		}
		return p.model.Value(t).Sign() != 0 || t.Max.BitLen() > 32 && !p.model.With(t, smt.Least(t.Max, smt.Pow2(100))).Holds(p.goal)
	})
}
