package chain

import (
	"errors"

	"symexplainer/pkg/solidity/source"
)

// This package's errors are a [source.Error] with one of these codes, or the context's own. None
// holds a URL, as those carry keys.
const (
	// Unverified may change: the owner can still publish the source.
	Unverified source.Code = "unverified"
	// NotSolidity is verified source in Vyper or another language.
	NotSolidity source.Code = "not-solidity"
	// NoContract is an address without code, such as a wallet.
	NoContract source.Code = "no-contract"
	// RateLimited and Unavailable are an endpoint's failures, which a few retries did not get past.
	RateLimited source.Code = "rate-limited"
	Unavailable source.Code = "unavailable"
	// BadTarget is a malformed address, or a chain that is not configured.
	BadTarget source.Code = "bad-target"
)

// CodeOf returns an error's code, or "" if it has none.
func CodeOf(err error) source.Code {
	if coded, ok := errors.AsType[*source.Error](err); ok {
		return coded.Code
	}
	return ""
}

func errorf(code source.Code, format string, args ...any) error {
	return source.Errorf(code, source.Span{}, format, args...)
}
