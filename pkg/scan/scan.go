// Package scan runs the three stages as one call, for the CLI and the workers alike.
package scan

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"symexplainer/pkg/report"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity"
	"symexplainer/pkg/solidity/source"
	"symexplainer/pkg/symexec"
	"symexplainer/pkg/verify/fix"
)

// Options say how to scan one input.
type Options struct {
	// Contract, if set, is the one contract to judge.
	Contract string
	// Standards, if set, are the packs to apply whatever the contract offers, with those that they extend.
	Standards []string
	// Timeout is for one contract. 0 means DefaultTimeout.
	Timeout time.Duration
	// Unguided ignores the packs' misuse patterns and traps, to measure what they are worth.
	Unguided bool
	// Jobs is how many of the input's tokens are judged at a time. 0 means 1.
	Jobs int
	// Stats, if set, receives the cost of the scan.
	Stats *Stats
}

// DefaultTimeout is the last resort: budgets of work normally end a scan long before.
const DefaultTimeout = time.Minute

// Stats is where a scan's time went.
type Stats struct {
	Parse, Lower, Execute, Solve, Replay time.Duration
	Queries                              int
}

// Add counts another cost in.
func (s *Stats) Add(other Stats) {
	s.Parse += other.Parse
	s.Lower += other.Lower
	s.Execute += other.Execute
	s.Solve += other.Solve
	s.Replay += other.Replay
	s.Queries += other.Queries
}

// Scanner scans inputs against a set of packs. It is safe for concurrent use.
type Scanner struct {
	packs      []*semantic.Pack
	pool       *smt.Pool
	provenance report.Provenance
}

// New returns a Scanner, or an error that says how to get Z3 if that is missing.
func New(packs []*semantic.Pack) (*Scanner, error) {
	pool, err := smt.NewPool()
	if err != nil {
		return nil, err
	}
	return &Scanner{packs, pool, report.Provenance{Engine: engineID(), Rules: semantic.Hash(packs)[:16]}}, nil
}

// engineID tells one build from another by the id that the linker wrote at the start of the program.
var engineID = sync.OnceValue(func() string {
	head := make([]byte, 32<<10)
	if path, err := os.Executable(); err == nil {
		if program, err := os.Open(path); err == nil {
			defer program.Close()
			_, _ = program.Read(head)
		}
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(head))
})

// Close ends the solver processes.
func (s *Scanner) Close() { s.pool.Close() }

// Provenance names the engine and the rules. Equal provenance and input give an equal report.
func (s *Scanner) Provenance() report.Provenance { return s.provenance }

// Scan judges an input's tokens. Whatever goes wrong is in the report.
func (s *Scanner) Scan(ctx context.Context, input *source.Input, options Options) (result *report.Report) {
	defer func() {
		if problem := recover(); problem != nil {
			result = report.Failed(input.Name, internalError(source.Span{}, problem))
		}
		result.Provenance = new(s.provenance)
	}()
	if options.Stats == nil {
		options.Stats = &Stats{}
	}
	began := time.Now()
	program := solidity.Load(input)
	options.Stats.Parse += time.Since(began)

	result = &report.Report{Schema: report.Schema, Input: input.Name, Contracts: []report.Contract{}}
	tokens, err := s.tokens(program, cmp.Or(options.Contract, input.Contract), options.Standards)
	broken := slices.Concat(input.Unread, program.Broken)
	if len(tokens) == 0 && len(broken) > 0 {
		err, broken = broken[0], broken[1:]
	}
	if err != nil {
		result.Error = new(report.Describe(err))
	}
	for _, failure := range broken {
		result.FileErrors = append(result.FileErrors, report.Describe(failure))
	}
	if result.Contracts, err = s.judgeAll(ctx, tokens, options); err != nil {
		return report.Failed(input.Name, err)
	}
	for _, t := range tokens {
		if note := fmt.Sprintf("No pragma gives a compiler version, so the code was read as Solidity %s.", t.Version[:strings.LastIndex(t.Version, ".")]); t.VersionAssumed && !slices.Contains(result.Notes, note) {
			result.Notes = append(result.Notes, note)
		}
	}
	fix.Propose(result, program, s.packs)
	return result
}

func internalError(span source.Span, problem any) error {
	return source.Errorf(source.Internal, span, "internal error (%v)", problem)
}

func (s *Scanner) judgeAll(ctx context.Context, tokens []token, options Options) ([]report.Contract, error) {
	judged, costs := make([]report.Contract, len(tokens)), make([]Stats, len(tokens))
	var group errgroup.Group
	group.SetLimit(max(1, options.Jobs))
	for i, t := range tokens {
		group.Go(func() (err error) {
			defer func() {
				if problem := recover(); problem != nil {
					err = internalError(t.Span, problem)
				}
			}()
			own := options
			own.Stats = &costs[i]
			judged[i] = s.judge(ctx, t, own)
			return nil
		})
	}
	err := group.Wait()
	for _, cost := range costs {
		options.Stats.Add(cost)
	}
	return judged, err
}

// token is a contract to judge, with the standards that it is held to.
type token struct {
	*solidity.Contract
	packs []*semantic.Pack
}

func (s *Scanner) tokens(program *solidity.Program, name string, standards []string) (tokens []token, err error) {
	var asked []*semantic.Pack
	for _, id := range standards {
		i := slices.IndexFunc(s.packs, func(pack *semantic.Pack) bool { return pack.ID == id })
		if i < 0 {
			return nil, source.Errorf(source.Invalid, source.Span{}, "there is no standard %q", id)
		}
		asked = withBases(asked, s.packs[i])
	}
	candidates := slices.DeleteFunc(slices.Clone(program.Contracts), func(contract *solidity.Contract) bool {
		if name != "" {
			return contract.Name != name
		}
		return contract.Inherited || contract.Span.File.Role != source.Own
	})
	if name != "" && len(candidates) == 0 {
		return nil, source.Errorf(source.Invalid, source.Span{}, "there is no deployable contract named %q", name)
	}
	for _, contract := range candidates {
		packs := symexec.Recognise(contract.Outline(), s.packs)
		// A named standard applies to any token, but not to the helpers beside it.
		if asked != nil && (len(packs) > 0 || len(candidates) == 1 || symexec.Resembles(contract.Outline(), asked)) {
			packs = asked
		}
		if len(packs) > 0 {
			tokens = append(tokens, token{contract, packs})
		}
	}
	return tokens, nil
}

// withBases adds a pack to a list, after those that it extends.
func withBases(packs []*semantic.Pack, pack *semantic.Pack) []*semantic.Pack {
	if slices.Contains(packs, pack) {
		return packs
	}
	for _, base := range pack.Extends {
		packs = withBases(packs, base)
	}
	return append(packs, pack)
}
