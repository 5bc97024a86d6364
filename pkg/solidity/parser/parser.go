// Package parser turns Solidity text into an [ast.File]. ANTLR's types stay inside it.
package parser

import (
	"strings"

	"github.com/antlr4-go/antlr/v4"

	gen "symexplainer/grammar/solidity"
	"symexplainer/pkg/solidity/ast"
	"symexplainer/pkg/solidity/source"
)

// Limits on one file. Past one, Parse gives a [source.Limit] error.
const (
	// MaxSourceSize is in bytes.
	MaxSourceSize = 4 << 20
	// MaxTokens counts words, literals and symbols. Memory grows with them, not with bytes.
	MaxTokens = 500_000
	// MaxNesting counts the brackets, operators and control statements around any one token.
	MaxNesting = 2000
)

// Parse reads a file. It stops at the first error.
func Parse(file *source.File) (tree *ast.File, err *source.Error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *source.Error:
			tree, err = nil, cause
		default:
			tree, err = nil, source.Errorf(source.Internal, source.Span{File: file}, "the parser failed: %v", cause)
		}
	}()
	if err := checkText(file); err != nil {
		return nil, err
	}
	tokens, err := scan(file)
	if err != nil {
		return nil, err
	}
	tree = &ast.File{At: ast.At{Span: source.Span{File: file, End: int32(len(file.Text))}}}
	b := &builder{file: file, tokens: tokens, tree: tree, statements: map[antlr.ParserRuleContext][]ast.Stmt{}}
	p := gen.NewSolidityParser(&tokenStream{tokens: tokens})
	p.BuildParseTrees = false
	p.RemoveErrorListeners()
	p.SetErrorHandler(&stopAtError{DefaultErrorStrategy: antlr.NewDefaultErrorStrategy(), builder: b})
	p.Interpreter.SetPredictionMode(antlr.PredictionModeSLL)
	p.SourceUnit()
	return tree, nil
}

// Comments returns the places of a file's comments, with their markers, in order.
func Comments(file *source.File) []source.Span {
	var comments []source.Span
	for t := range lex(file) {
		if t.kind == gen.SolidityLexerComment {
			comments = append(comments, source.Span{File: file, Start: t.start, End: t.end})
		}
	}
	return comments
}

func checkText(file *source.File) *source.Error {
	text, start := file.Text, source.Span{File: file}
	switch {
	case len(text) > MaxSourceSize:
		return source.Errorf(source.Limit, start, "the file is larger than the limit of %d MiB", MaxSourceSize>>20)
	case strings.HasPrefix(text, "\xff\xfe"), strings.HasPrefix(text, "\xfe\xff"):
		return source.Errorf(source.Binary, start, "the file is saved as UTF-16; save it as UTF-8")
	case strings.TrimSpace(strings.TrimPrefix(text, source.ByteOrderMark)) == "":
		return source.Errorf(source.Empty, start, "the file is empty")
	}
	return nil
}
