// Package solidity is the front end: it loads source files and lowers their contracts to IR.
// A Program and its contracts are safe for concurrent use.
package solidity

import (
	"sync"

	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/solidity/lower"
	"symexplainer/pkg/solidity/parser"
	"symexplainer/pkg/solidity/sema"
	"symexplainer/pkg/solidity/source"
)

// The limits. Past one, a root is Broken with a [source.Limit] error.
const (
	// MaxFiles counts the roots and all that they import.
	MaxFiles = 10_000
	// MaxSourceSize is in bytes, for each file.
	MaxSourceSize = parser.MaxSourceSize
	// MaxTokens counts the words, literals and symbols of each file.
	MaxTokens = parser.MaxTokens
	// MaxNesting counts the brackets, operators and control statements around any one token.
	MaxNesting = parser.MaxNesting
	// MaxInheritance counts a contract's bases, direct or not.
	MaxInheritance = sema.MaxInheritance
	// MaxConstantBits is the size of a number that is computed from literals.
	MaxConstantBits = sema.MaxConstantBits
)

// Program is an input after loading.
type Program struct {
	// Contracts are the deployable ones of every loaded file, in source order, the roots' first.
	Contracts []*Contract
	// Broken has the errors of roots that could not be read, themselves or through an import.
	Broken []*source.Error
	// Files are all that were read, the roots first.
	Files []*source.File
	// Version is the newest compiler version that a root is read with, such as "0.8.20".
	Version string
	// VersionAssumed is set if for that root neither a pragma nor the input gave a version.
	VersionAssumed bool

	// mutex guards the declarations, which work out their types on demand.
	mutex     sync.Mutex
	contracts map[*sema.Contract]*Contract
	declared  []*sema.Contract
}

// WithDeclarations lends work every contract, interface and library of the files that could be read.
func (p *Program) WithDeclarations(work func([]*sema.Contract)) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	work(p.declared)
}

// Contract is a deployable contract.
type Contract struct {
	Name string
	// Span covers the name.
	Span source.Span
	// Inherited is set if some contract in a source.Own file inherits from this one.
	Inherited bool
	// Version and VersionAssumed are as in Program, for this contract's file and its imports.
	Version        string
	VersionAssumed bool

	outline, lowered func() *ir.Contract
}

// Outline returns only the entries, whose Func is nil, and the declared and inherited events.
func (c *Contract) Outline() *ir.Contract { return c.outline() }

// Lower returns the contract's IR, which is the same value each time.
func (c *Contract) Lower() *ir.Contract { return c.lowered() }

func (p *Program) contract(declared *sema.Contract) *Contract {
	if p.contracts[declared] != nil {
		return p.contracts[declared]
	}
	link := func(created *sema.Contract) func() *ir.Contract { return p.contract(created).lowered }
	p.contracts[declared] = &Contract{
		Name: declared.Name.Name, Span: declared.Name.Span,
		Version: declared.Unit.Version.String(), VersionAssumed: declared.Unit.VersionAssumed,
		outline: p.once(declared, func() *ir.Contract { return lower.Outline(declared) }),
		lowered: p.once(declared, func() *ir.Contract { return lower.Contract(declared, link) }),
	}
	return p.contracts[declared]
}

// once runs work under the lock. If work fails outright, the contract cannot even be deployed.
func (p *Program) once(declared *sema.Contract, work func() *ir.Contract) func() *ir.Contract {
	return sync.OnceValue(func() (result *ir.Contract) {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		if err := sema.Try(declared, func() { result = work() }); err != nil {
			span := declared.Name.Span
			constructor := &ir.Entry{Name: "constructor", Span: span, Func: lower.Failed("constructor", span, err)}
			return &ir.Contract{Name: declared.Name.Name, Span: span, Constructor: constructor}
		}
		return result
	})
}
