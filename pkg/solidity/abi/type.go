// Package abi describes the types and signatures that cross a contract's boundary.
package abi

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/crypto/sha3"
)

// Kind is the family of a Type.
type Kind uint8

// The kinds. Enums are Uint, contracts are Address and structs are Tuple.
const (
	Uint Kind = iota
	Int
	Address
	Bool
	FixedBytes
	Bytes
	String
	Slice
	Array
	Tuple
)

// Type is an ABI type.
type Type struct {
	Kind Kind
	// Bits is the width of a one-word type: 160 for Address, 8 for Bool, 32 for bytes4.
	Bits int
	// Len is the length of an Array, or the number of members of an enum.
	Len    int
	Elem   *Type
	Fields []Param
	// Unpadded bytes are encoded without filling up their last word.
	Unpadded bool
}

// Param is a named parameter, result or tuple field.
type Param struct {
	Name    string
	Type    *Type
	Indexed bool
}

// IsWord reports whether a value of the type is one word and not a pointer to memory.
func (t *Type) IsWord() bool { return t.Kind <= FixedBytes }

// IsDynamic reports whether the type is encoded behind an offset.
func (t *Type) IsDynamic() bool {
	switch t.Kind {
	case Bytes, String, Slice:
		return true
	case Array:
		return t.Elem.IsDynamic()
	case Tuple:
		for _, field := range t.Fields {
			if field.Type.IsDynamic() {
				return true
			}
		}
	}
	return false
}

// String returns the canonical name, as in a signature.
func (t *Type) String() string {
	switch t.Kind {
	case Uint:
		return "uint" + strconv.Itoa(t.Bits)
	case Int:
		return "int" + strconv.Itoa(t.Bits)
	case Address:
		return "address"
	case Bool:
		return "bool"
	case FixedBytes:
		return "bytes" + strconv.Itoa(t.Bits/8)
	case Bytes:
		return "bytes"
	case String:
		return "string"
	case Slice:
		return t.Elem.String() + "[]"
	case Array:
		return fmt.Sprintf("%s[%d]", t.Elem, t.Len)
	default:
		return Signature("", t.Fields)
	}
}

// Parse reads an elementary type name, or a slice of one.
func Parse(name string) (*Type, bool) {
	if elem, isSlice := strings.CutSuffix(name, "[]"); isSlice {
		t, ok := Parse(elem)
		return &Type{Kind: Slice, Elem: t}, ok
	}
	family := strings.TrimRight(name, "0123456789")
	size, err := strconv.Atoi(name[len(family):])
	sized := err == nil
	switch {
	case name == "address":
		return &Type{Kind: Address, Bits: 160}, true
	case name == "bool":
		return &Type{Kind: Bool, Bits: 8}, true
	case name == "bytes":
		return &Type{Kind: Bytes}, true
	case name == "string":
		return &Type{Kind: String}, true
	case family == "bytes":
		return &Type{Kind: FixedBytes, Bits: 8 * size}, size >= 1 && size <= 32
	case family == "uint" || family == "int":
		t := &Type{Kind: Uint, Bits: 256}
		if family == "int" {
			t.Kind = Int
		}
		if sized {
			t.Bits = size
		}
		return t, t.Bits >= 8 && t.Bits <= 256 && t.Bits%8 == 0 && (sized || name == family)
	}
	return nil, false
}

// Signature returns the canonical form, such as "transfer(address,uint256)".
func Signature(name string, params []Param) string {
	types := make([]string, len(params))
	for i, param := range params {
		types[i] = param.Type.String()
	}
	return name + "(" + strings.Join(types, ",") + ")"
}

// Declaration returns a list of parameters as Solidity declares it, with its parentheses.
func Declaration(params []Param) string {
	texts := make([]string, len(params))
	for i, param := range params {
		if texts[i] = param.Type.String(); param.Indexed {
			texts[i] += " indexed"
		}
		texts[i] = strings.TrimSpace(texts[i] + " " + param.Name)
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

// Keccak returns the EVM's hash of data.
func Keccak(data []byte) (sum [32]byte) {
	hash := sha3.NewLegacyKeccak256()
	hash.Write(data)
	hash.Sum(sum[:0])
	return sum
}

// Selector returns the four bytes that calls to a signature start with.
func Selector(signature string) uint32 {
	sum := Keccak([]byte(signature))
	return binary.BigEndian.Uint32(sum[:])
}
