// Package rules is the lexer and the parser that ANTLR generates from Rules.g4.
package rules

//go:generate antlr4 -Dlanguage=Go -package rules -no-listener -Xexact-output-dir -o . ../Rules.g4
//go:generate rm Rules.interp Rules.tokens RulesLexer.interp RulesLexer.tokens
