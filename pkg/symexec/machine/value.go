package machine

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/abi"
)

// Value is a value of an ABI type: a Word, some Bytes, or Items. Of a slice's Items only the
// first Count are there.
type Value struct {
	Word  *smt.Term
	Bytes *Bytes
	Count *smt.Term
	Items []Value
}

func (v Value) isBounded() bool {
	return v.Count != nil && !v.Count.IsConst() || slices.ContainsFunc(v.Items, Value.isBounded)
}

// members returns the types of the items of a tuple, an array, or a slice of count items.
func members(t *abi.Type, count int) []*abi.Type {
	switch t.Kind {
	case abi.Tuple:
		return Types(t.Fields)
	case abi.Array:
		count = t.Len
	}
	if count > longestSpelled/32 {
		panic(abandon{"an array is too long to follow"})
	}
	return slices.Repeat([]*abi.Type{t.Elem}, count)
}

func isText(t *abi.Type) bool { return t.Kind == abi.Bytes || t.Kind == abi.String }

// LengthSuffix ends the name of the unknown length of some bytes.
const LengthSuffix = ".length"

// Fresh returns an unknown, well-formed value, as a function of key.
func (m *Machine) Fresh(name string, t *abi.Type, key ...*smt.Term) Value {
	switch {
	case t.IsWord():
		return Value{Word: m.freshWord(name, t, key)}
	case isText(t):
		return Value{Bytes: m.freshBytes(name, key...)}
	}
	var v Value
	if t.Kind == abi.Slice {
		v.Count = m.Input(name+".count", smt.Range{Min: new(big.Int), Max: big.NewInt(Bound), Default: new(big.Int)}, key...)
	}
	for i, member := range members(t, m.capacity(v.Count)) {
		v.Items = append(v.Items, m.Fresh(name+"."+strconv.Itoa(i), member, key...))
	}
	return v
}

// capacity returns how many items of a slice are followed.
func (m *Machine) capacity(count *smt.Term) int {
	const longestKnown = 32
	switch {
	case count == nil:
		return 0
	case count.IsConst() && count.Value.IsInt64():
		return int(count.Value.Int64())
	case count.Max.Cmp(big.NewInt(longestKnown)) <= 0:
		return int(max(0, count.Max.Int64()))
	}
	return Bound
}

// The defaults of addresses that are arguments, the constructor's arguments, and answers.
var (
	defaultAddress = Nickname(0xB)
	defaultSetting = Nickname(0xD)
	defaultAnswer  = Nickname(0xE)
)

// DeployLabel is the label of the deployment.
const DeployLabel = "deploy"

func (m *Machine) freshWord(name string, t *abi.Type, key []*smt.Term) *smt.Term {
	r := smt.Unsigned(t.Bits)
	switch {
	case t.Kind == abi.Bool:
		r = smt.Unsigned(1)
	case t.Kind == abi.Address:
		if r.Default = defaultAddress; IsAnswer(name) {
			r.Default = defaultAnswer
		} else if strings.HasPrefix(name, DeployLabel) {
			r.Default = defaultSetting
		}
	case t.Kind == abi.Uint && t.Len > 0:
		r.Max = big.NewInt(int64(t.Len - 1))
	}
	digits := m.Input(name, r, key...)
	switch t.Kind {
	case abi.Int:
		return m.signExtend(digits, t.Bits)
	case abi.FixedBytes:
		return m.Scale(digits, smt.Pow2(wordBits-t.Bits))
	}
	return digits
}

func (m *Machine) freshBytes(name string, key ...*smt.Term) *Bytes {
	// A proof covers any length that a block could hold. A search keeps to short ones.
	r := smt.Unsigned(32)
	if m.Mode != Proving {
		r = smt.Unsigned(8)
		name += "'"
	}
	size := m.Input(name+LengthSuffix, r, key...)
	if fixed, ok := m.Lengths[name+LengthSuffix]; ok {
		size = m.Int(fixed)
	}
	return &Bytes{history: unknownContent(name, key...), offset: m.Zero, size: size}
}

func (m *Machine) zeroValues(types []*abi.Type) []Value {
	values := make([]Value, len(types))
	for i, t := range types {
		switch {
		case t.IsWord():
			values[i].Word = m.Zero
		case t.Kind == abi.Slice:
			values[i].Count = m.Zero
		case !isText(t):
			values[i].Items = m.zeroValues(members(t, 0))
		}
	}
	return values
}

// ChooseValue returns a where cond holds, else b.
func (m *Machine) ChooseValue(cond *smt.Term, a, b Value) Value {
	if a.Word != nil {
		return Value{Word: m.Ite(cond, a.Word, b.Word)}
	}
	v := Value{Bytes: m.chooseBytes(cond, a.Bytes, b.Bytes), Items: m.chooseValues(cond, a.Items, b.Items)}
	if a.Count != nil {
		v.Count = m.Ite(cond, a.Count, b.Count)
	}
	return v
}

func (m *Machine) chooseValues(cond *smt.Term, a, b []Value) []Value {
	if len(a) < len(b) {
		return m.chooseValues(m.Not(cond), b, a)
	}
	chosen := slices.Clone(a)
	for i := range b {
		chosen[i] = m.ChooseValue(cond, a[i], b[i])
	}
	return chosen
}

// Same is true where two values of one type are equal.
func (m *Machine) Same(a, b Value) *smt.Term {
	switch {
	case a.Word != nil:
		return m.Eq(a.Word, b.Word)
	case a.Count == nil && a.Items == nil:
		return m.SameBytes(a.Bytes, b.Bytes)
	}
	equal := m.True
	if a.Count != nil {
		equal = m.Eq(a.Count, b.Count)
	}
	for i := range min(len(a.Items), len(b.Items)) {
		equal = m.And(equal, m.Implies(m.Present(a, i), m.Same(a.Items[i], b.Items[i])))
	}
	return equal
}

// Present is true where a value has an item with an index.
func (m *Machine) Present(v Value, i int) *smt.Term {
	if v.Count == nil {
		return m.True
	}
	return m.Lt(m.Int(int64(i)), v.Count)
}

func (x *execution) gatherAll(s *state, types []*abi.Type, words []*smt.Term) []Value {
	values := make([]Value, len(types))
	for i, t := range types {
		values[i] = x.gather(s, t, words[i], x.True)
	}
	return values
}

// gather reads a value out of memory. It is needed only where guard holds.
func (x *execution) gather(s *state, t *abi.Type, word, guard *smt.Term) Value {
	switch {
	case t.IsWord():
		return Value{Word: word}
	case isText(t):
		return Value{Bytes: x.bytesAt(s, word)}
	case word.IsZero():
		return x.zeroValues([]*abi.Type{t})[0]
	}
	var v Value
	if t.Kind == abi.Slice {
		v.Count, word = x.mload(s, word), x.Add(word, x.Int(32))
		x.keep(s, x.Implies(guard, x.Le(v.Count, x.Int(int64(x.capacity(v.Count))))), Bounded, "entries of an array")
	}
	for i, member := range members(t, x.capacity(v.Count)) {
		v.Items = append(v.Items, x.gather(s, member, x.mload(s, x.Add(word, x.Int(32*int64(i)))), x.And(guard, x.Present(v, i))))
	}
	return v
}

func (x *execution) placeAll(s *state, types []*abi.Type, values []Value) []*smt.Term {
	words := make([]*smt.Term, len(types))
	for i, t := range types {
		words[i] = x.place(s, t, values[i])
	}
	return words
}

// place writes a value into new memory if it is not a word.
func (x *execution) place(s *state, t *abi.Type, v Value) *smt.Term {
	switch {
	case t.IsWord():
		return v.Word
	case isText(t):
		return x.placeBytes(s, v.Bytes)
	}
	words := x.placeAll(s, members(t, len(v.Items)), v.Items)
	if t.Kind == abi.Slice {
		words = slices.Insert(words, 0, v.Count)
	}
	pointer := x.allocate()
	for i, word := range words {
		x.mstore(s, x.Add(pointer, x.Int(32*int64(i))), word)
	}
	return pointer
}
