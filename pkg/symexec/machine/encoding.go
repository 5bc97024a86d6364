package machine

import (
	"slices"

	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/solidity/ir"
)

// encoding is some values in the ABI's form. Keeping them spares a decoder the offsets, which
// may be unknown.
type encoding struct {
	selector *smt.Term
	types    []*abi.Type
	values   []Value
}

func (e *encoding) fits(types []*abi.Type) bool {
	return slices.EqualFunc(e.types, types, func(a, b *abi.Type) bool { return a == b || a.Len == b.Len && a.String() == b.String() })
}

// Encode returns the first four bytes of selector, unless that is nil, and then the values.
func (m *Machine) Encode(selector *smt.Term, types []*abi.Type, values []Value) *Bytes {
	return &Bytes{encoded: &encoding{selector, types, values}}
}

// written returns the bytes with their history written out.
func (m *Machine) written(data *Bytes) *Bytes {
	if data.size == nil {
		w := writer{Machine: m, end: m.Zero}
		if data.encoded.selector != nil {
			w.piece(piece{data.encoded.selector, 0, 4})
		}
		w.tuple(data.encoded.types, Value{Items: data.encoded.values})
		data.history, data.offset, data.size = w.history, m.Zero, w.end
	}
	return data
}

// writer appends to some bytes.
type writer struct {
	*Machine
	history *history
	end     *smt.Term
}

func (w *writer) piece(p piece) {
	w.history, w.end = w.overPiece(w.history, w.end, p), w.Add(w.end, w.Int(int64(p.size)))
}

func (w *writer) append(data *Bytes) {
	w.history, w.end = w.over(w.history, w.end, data), w.Add(w.end, w.Length(data))
}

func (w *writer) bytes() *Bytes { return &Bytes{history: w.history, offset: w.Zero, size: w.end} }

// part returns what write makes where present holds, and nothing elsewhere.
func (w *writer) part(present *smt.Term, write func(*writer)) *Bytes {
	inner := &writer{Machine: w.Machine, end: w.Zero}
	write(inner)
	inner.end = w.Ite(present, inner.end, w.Zero)
	return inner.bytes()
}

func (w *writer) tuple(types []*abi.Type, v Value) {
	offset := w.Zero
	for i, t := range types {
		offset = w.Add(offset, w.Ite(w.Present(v, i), w.Int(headSize(t)), w.Zero))
	}
	var tails []*Bytes
	for i, t := range types {
		present := w.Present(v, i)
		write := func(w *writer) { w.value(t, v.Items[i]) }
		if t.IsDynamic() {
			tail, at := w.part(present, write), offset
			write = func(w *writer) { w.piece(piece{at, 0, 32}) }
			tails, offset = append(tails, tail), w.Add(offset, tail.size)
		}
		if present == w.True {
			write(w)
		} else {
			w.append(w.part(present, write))
		}
	}
	for _, tail := range tails {
		w.append(tail)
	}
}

func (w *writer) value(t *abi.Type, v Value) {
	switch {
	case t.IsWord():
		w.piece(piece{v.Word, 0, 32})
	case isText(t):
		size := w.Length(v.Bytes)
		w.piece(piece{size, 0, 32})
		end := w.AddScaled(w.end, w.Quot(w.Add(size, w.Int(31)), smt.Pow2(5)), smt.Pow2(5))
		if w.append(v.Bytes); !t.Unpadded {
			w.end = end
		}
	default:
		if t.Kind == abi.Slice {
			w.piece(piece{v.Count, 0, 32})
		}
		w.tuple(members(t, len(v.Items)), v)
	}
}

func headSize(t *abi.Type) int64 {
	if t.IsWord() || t.IsDynamic() {
		return 32
	}
	var size int64
	for _, member := range members(t, 0) {
		size += headSize(member)
	}
	return size
}

func (w *writer) packed(t *abi.Type, v Value) {
	switch {
	case t.Kind == abi.FixedBytes:
		w.piece(piece{v.Word, 0, t.Bits / 8})
	case t.IsWord():
		w.piece(piece{v.Word, 32 - t.Bits/8, t.Bits / 8})
	case isText(t):
		w.append(v.Bytes)
	default:
		w.tuple(members(t, len(v.Items)), v)
	}
}

// Packed returns a value as abi.encodePacked does.
func (m *Machine) Packed(t *abi.Type, v Value) *Bytes {
	w := writer{Machine: m, end: m.Zero}
	w.packed(t, v)
	return w.bytes()
}

func (x *execution) typed(s *state, args []ir.Typed) ([]*abi.Type, []Value) {
	types, words := make([]*abi.Type, len(args)), make([]*smt.Term, len(args))
	for i, arg := range args {
		types[i], words[i] = arg.Type, x.operand(s, arg.Operand)
	}
	return types, x.gatherAll(s, types, words)
}

func (x *execution) encode(s *state, stmt *ir.Encode) *state {
	types, values := x.typed(s, stmt.Values)
	var selector *smt.Term
	if stmt.Selector != nil {
		selector = x.operand(s, *stmt.Selector)
	}
	data := x.Encode(selector, types, values)
	if stmt.Packed {
		w := writer{Machine: x.Machine, end: x.Zero}
		if selector != nil {
			w.piece(piece{selector, 0, 4})
		}
		for i, t := range types {
			w.packed(t, values[i])
		}
		data = w.bytes()
	}
	s.locals[stmt.Dst] = x.placeBytes(s, data)
	return s
}

// Log returns an event's topics and data.
func (m *Machine) Log(event *Event) (topics []*smt.Term, data *Bytes) {
	decl := event.Decl
	if decl == nil {
		return event.Topics, event.Data
	}
	if !decl.Anonymous {
		topics = append(topics, m.Keccak(m.literal([]byte(abi.Signature(decl.Name, decl.Params)))))
	}
	var types []*abi.Type
	var values []Value
	for i, param := range decl.Params {
		switch {
		case !param.Indexed:
			types, values = append(types, event.types[i]), append(values, event.Args[i])
		case param.Type.IsWord():
			topics = append(topics, event.Args[i].Word)
		default:
			topics = append(topics, m.Keccak(m.Packed(param.Type, event.Args[i])))
		}
	}
	return topics, m.Encode(nil, types, values)
}

// Selector returns the first four bytes of some calldata, as a number.
func (m *Machine) Selector(data *Bytes) *smt.Term {
	if data != nil && data.encoded != nil && data.encoded.selector != nil {
		return m.Quot(data.encoded.selector, smt.Pow2(224))
	}
	return m.numberAt(data, m.Zero, 4)
}

// Arguments returns calldata without its selector.
func (m *Machine) Arguments(data *Bytes) *Bytes {
	if data != nil && data.encoded != nil && data.encoded.selector != nil {
		return m.Encode(nil, data.encoded.types, data.encoded.values)
	}
	return m.Slice(data, m.Int(4), m.Sub(m.Length(data), m.Int(4)))
}

// decoder reads values, and collects what must hold for them to be all there.
type decoder struct {
	*Machine
	data                    *Bytes
	wellFormed, withinBound *smt.Term
}

func (m *Machine) decoder(types []*abi.Type, data *Bytes) (*decoder, []Value) {
	d := &decoder{m, m.narrow(data), m.True, m.True}
	if d.data != nil && d.data.encoded != nil && d.data.encoded.selector == nil && d.data.encoded.fits(types) {
		return d, d.data.encoded.values
	}
	return d, d.tuple(types, Value{}, m.Zero, m.True)
}

// Decode reads values as abi.decode does. The condition is true where the data is well-formed,
// and its arrays are within the bound.
func (m *Machine) Decode(types []*abi.Type, data *Bytes) ([]Value, *smt.Term) {
	d, values := m.decoder(types, data)
	return values, m.And(d.wellFormed, d.withinBound)
}

func (x *execution) decodeBounded(s *state, types []*abi.Type, data *Bytes) ([]Value, *smt.Term) {
	d, values := x.decoder(types, data)
	x.keep(s, d.withinBound, Bounded, "entries of an array")
	return values, d.wellFormed
}

func (d *decoder) need(guard, cond *smt.Term) bool {
	d.wellFormed = d.And(d.wellFormed, d.Implies(guard, cond))
	return cond != d.False
}

func (d *decoder) word(at, guard *smt.Term) *smt.Term {
	if !d.need(guard, d.Le(d.Add(at, d.Int(32)), d.Length(d.data))) {
		return d.Zero
	}
	return d.WordAt(d.data, at)
}

func (d *decoder) tuple(types []*abi.Type, parent Value, start, guard *smt.Term) []Value {
	values, head := make([]Value, len(types)), start
	for i, t := range types {
		at, present := head, d.And(guard, d.Present(parent, i))
		if t.IsDynamic() {
			at = d.Add(start, d.word(head, present))
		}
		values[i], head = d.value(t, at, present), d.Add(head, d.Int(headSize(t)))
	}
	return values
}

func (d *decoder) value(t *abi.Type, at, guard *smt.Term) Value {
	if t.IsWord() {
		word := d.word(at, guard)
		clean := d.clean(t, word)
		d.need(guard, d.Eq(word, clean))
		return Value{Word: clean}
	}
	var v Value
	if t.Kind == abi.Slice || isText(t) {
		count := d.word(at, guard)
		at = d.Add(at, d.Int(32))
		if !d.need(guard, d.Le(d.Add(at, count), d.Length(d.data))) {
			count = d.Zero
		}
		if isText(t) {
			return Value{Bytes: d.narrow(d.Slice(d.data, at, count))}
		}
		v.Count = count
		d.withinBound = d.And(d.withinBound, d.Implies(guard, d.Le(count, d.Int(int64(d.capacity(count))))))
	}
	v.Items = d.tuple(members(t, d.capacity(v.Count)), v, at, guard)
	return v
}

// clean returns the word of a type that is nearest to some word.
func (m *Machine) clean(t *abi.Type, word *smt.Term) *smt.Term {
	switch {
	case t.Bits == wordBits:
		return word
	case t.Kind == abi.Bool:
		return m.Flag(m.nonZero(word))
	case t.Kind == abi.Int:
		return m.signExtend(word, t.Bits)
	case t.Kind == abi.FixedBytes:
		return m.Scale(m.Quot(word, smt.Pow2(wordBits-t.Bits)), smt.Pow2(wordBits-t.Bits))
	}
	return m.Low(word, t.Bits)
}
