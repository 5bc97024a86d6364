package smt

import (
	"context"
	"fmt"
	"math/big"
	"strings"
	"time"
)

// Status is a solver's answer.
type Status uint8

// The answers. Unknown is never to be taken for either of the others.
const (
	Unknown Status = iota
	Sat
	Unsat
)

// Result is an answer, with a model where it is Sat.
type Result struct {
	Status Status
	Model  *Model
}

// Solver answers the queries of one unit of work. It is not safe for concurrent use.
type Solver struct {
	// Queries counts what Z3 was asked, and Spent how long that took.
	Queries int
	Spent   time.Duration
	// Guessed counts the steps of all guesses.
	Guessed int

	ctx     context.Context
	pool    *Pool
	builder *Builder
	process *process
	lemmas  map[*Term]*Term
	answers map[*Term]Result
	guesser *guesser
	// defeats counts the proofs that ran out of effort.
	defeats int
}

// NewSolver returns a Solver that gives up when ctx ends. Close it after use.
func (p *Pool) NewSolver(ctx context.Context, builder *Builder) *Solver {
	return &Solver{ctx: ctx, pool: p, builder: builder, lemmas: map[*Term]*Term{}, answers: map[*Term]Result{}}
}

// Close gives the process back to the pool.
func (s *Solver) Close() {
	if s.process != nil {
		s.pool.release(s.process)
		s.process = nil
	}
}

// Effort is a budget in Z3's own steps, which unlike time is the same on every run.
type Effort int

// lastResort ends a query that does not count its steps.
const lastResort = 10 * time.Second

// Refute tries to show that a formula cannot hold. Sat only means that this failed, and its
// model takes operations that are not linear as the solver pleased.
func (s *Solver) Refute(formula *Term, effort Effort) Result {
	result, asked := s.answers[formula]
	if !asked {
		result = s.refute(formula, effort)
		s.answers[formula] = result
	}
	return result
}

func (s *Solver) refute(formula *Term, effort Effort) Result {
	// Few proofs need to know how a product or a quotient came about.
	whole := s.withLemmas(formula)
	size := s.builder.Count(whole)
	if sketched, _ := s.builder.spelledOut(formula, true); size > smallQuery && 2*len(sketched) < size && s.check(formula, effort/4, true).Status == Unsat {
		return Result{Status: Unsat}
	}
	// A contract that keeps defeating the solver gets less and less of it.
	if size > largestQuery>>min(s.defeats/2, 4) {
		return Result{}
	}
	result := s.check(whole, effort>>min(s.defeats/2, 2), false)
	if result.Status == Unknown {
		s.defeats++
	}
	return result
}

// The sizes of queries, in terms.
const smallQuery, largestQuery = 500, 4000

func (s *Solver) check(formula *Term, effort Effort, sketch bool) Result {
	switch {
	case formula.Op == OpFalse:
		return Result{Status: Unsat}
	case formula.Op == OpTrue:
		return Result{Sat, NewModel()}
	case s.ctx.Err() != nil:
		return Result{}
	}
	defer func(began time.Time) { s.Spent += time.Since(began) }(time.Now())
	s.Queries++
	if s.process == nil {
		var err error
		if s.process, err = s.pool.take(); err != nil {
			s.process = nil
			return Result{}
		}
	}
	ctx, cancel := context.WithTimeout(s.ctx, lastResort)
	defer cancel()
	spare := context.AfterFunc(ctx, s.process.kill)
	result, err := s.exchange(s.builder.encode(formula, sketch), effort)
	if !spare() || err != nil {
		s.process.stop()
		s.process = nil
	}
	return result
}

func (s *Solver) exchange(query *encoder, effort Effort) (Result, error) {
	answer, err := s.process.ask(fmt.Sprintf("(push)%s(set-option :rlimit %d)(check-sat)(set-option :rlimit 0)", query.text, effort))
	if err != nil {
		return Result{}, err
	}
	var result Result
	switch answer {
	case "unsat":
		result.Status = Unsat
	case "unknown":
	case "sat":
		if result.Model, err = s.readModel(query.named); err != nil {
			return Result{}, err
		}
		result.Status = Sat
	default:
		return Result{}, fmt.Errorf("z3 answered %q", answer)
	}
	return result, s.process.send("(pop)")
}

func (s *Solver) readModel(named []*Term) (*Model, error) {
	model := NewModel()
	if len(named) == 0 {
		return model, nil
	}
	request := (&encoder{}).put("(get-value (")
	for _, t := range named {
		request.ref(t).put(" ")
	}
	answer, err := s.process.ask(string(request.put("))").text))
	if err != nil {
		return nil, err
	}
	words := strings.Fields(strings.NewReplacer("(- ", "-", "(", " ", ")", " ").Replace(answer))
	if len(words) != 2*len(named) {
		return nil, fmt.Errorf("z3 answered %q", answer)
	}
	model.forced = make(map[*Term]*big.Int, len(named))
	for i, t := range named {
		value, ok := new(big.Int).SetString(words[2*i+1], 10)
		if !ok {
			return nil, fmt.Errorf("z3 answered %q", answer)
		}
		model.forced[t] = value
	}
	return model, nil
}
