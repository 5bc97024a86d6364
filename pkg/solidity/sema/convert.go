package sema

import (
	"math/big"

	"symexplainer/pkg/solidity/ast"
)

// ConvertsTo reports whether a value of the type may stand where the other is wanted.
func (t *Type) ConvertsTo(to *Type, version Version) bool {
	switch t.Kind {
	case Rational:
		return t.numberConvertsTo(to, version)
	case Text:
		return to.IsBytes() && !to.InStorage() || to.Kind == FixedBytes && 8*len(t.Data) <= to.Bits
	case Uint:
		return to.Kind == Uint && to.Bits >= t.Bits || to.Kind == Int && to.Bits > t.Bits && version < V08+1 ||
			to.Kind == Address && to.Bits >= t.Bits && version < V05
	case Int, FixedBytes:
		return to.Kind == t.Kind && to.Bits >= t.Bits
	case Address:
		return to.Kind == Address || to.Kind == Uint && to.Bits >= t.Bits && version < V05
	case Instance:
		return to.Kind == Instance && t.Contract.Inherits(to.Contract) || to.Kind == Address && version < V05
	}
	return t.Same(to) && (t.InStorage() || !to.InStorage())
}

func (t *Type) numberConvertsTo(to *Type, version Version) bool {
	if !t.Value.IsInt() {
		return false
	}
	n := t.Value.Num()
	switch to.Kind {
	case Uint:
		return n.Sign() >= 0 && n.BitLen() <= to.Bits || n.Sign() < 0 && version < V05 && signedBits(n) <= to.Bits
	case Int:
		return signedBits(n) <= to.Bits
	case Address:
		return version < V05 && n.Sign() >= 0 && n.BitLen() <= to.Bits
	case FixedBytes:
		return n.Sign() == 0 || t.Bits == to.Bits || version < V05 && n.BitLen() <= to.Bits
	}
	return false
}

func signedBits(n *big.Int) int {
	if n.Sign() < 0 {
		return new(big.Int).Not(n).BitLen() + 1
	}
	return n.BitLen() + 1
}

// Mobile returns the type that a literal takes when nothing asks for one, or nil if it fits none.
func (t *Type) Mobile() *Type {
	switch {
	case t.Kind == Text:
		return MemoryString
	case t.Kind != Rational:
		return t
	case !t.Value.IsInt():
		return nil
	}
	mobile := &Type{Kind: Uint, Bits: wholeBytes(t.Value.Num().BitLen())}
	if t.Value.Sign() < 0 {
		mobile = &Type{Kind: Int, Bits: wholeBytes(signedBits(t.Value.Num()))}
	}
	if mobile.Bits > Uint256.Bits {
		return nil
	}
	return mobile
}

// Common returns the type that both convert to, or nil.
func Common(a, b *Type, version Version) *Type {
	if mobile := a.Mobile(); mobile != nil && b.ConvertsTo(mobile, version) {
		if mobile.Location == ast.Calldata && b.Location != ast.Calldata {
			return mobile.In(ast.Memory)
		}
		return mobile
	}
	if mobile := b.Mobile(); mobile != nil && a.ConvertsTo(mobile, version) {
		return mobile
	}
	return nil
}
