// Package solidity is the lexer and the parser that ANTLR generates from Solidity.g4.
package solidity

//go:generate antlr4 -Dlanguage=Go -package solidity -no-listener -Xexact-output-dir -o . ../Solidity.g4
//go:generate rm Solidity.interp Solidity.tokens SolidityLexer.interp SolidityLexer.tokens
