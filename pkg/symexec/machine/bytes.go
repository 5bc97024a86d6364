package machine

import (
	"math/big"
	"slices"

	"symexplainer/pkg/smt"
)

// history is a persistent list of writes to an endless run of bytes. A nil history is all zeros.
type history struct {
	earlier *history
	// A write puts piece, or else source, at an offset.
	at, size *smt.Term
	piece    piece
	source   *Bytes
	// A choice is chosen where cond holds, and earlier otherwise.
	cond   *smt.Term
	chosen *history
	// Unknown content has a name and a key.
	name string
	key  []*smt.Term

	// fingerprint is equal for equal histories.
	fingerprint uint64
	memo        []memoRead
}

type memoRead struct {
	offset *smt.Term
	size   int
	pieces []piece
}

// piece is size bytes of a word, from its byte start on.
type piece struct {
	word        *smt.Term
	start, size int
}

// Bytes is a range of a history. A nil Bytes is empty.
type Bytes struct {
	history      *history
	offset, size *smt.Term
	// encoded is what the bytes are the encoding of. Their history is written when first needed.
	encoded *encoding
}

func (h *history) print() uint64 {
	if h == nil {
		return 0
	}
	return h.fingerprint
}

func fingerprint(seed uint64, terms ...*smt.Term) uint64 {
	for _, t := range terms {
		seed = onward(seed, int(t.ID))
	}
	return seed
}

// Length returns the number of bytes.
func (m *Machine) Length(data *Bytes) *smt.Term {
	if data == nil {
		return m.Zero
	}
	return m.written(data).size
}

func (m *Machine) overPiece(earlier *history, at *smt.Term, p piece) *history {
	size := m.Int(int64(p.size))
	return &history{earlier: earlier, at: at, size: size, piece: p,
		fingerprint: onward(fingerprint(earlier.print(), at, size, p.word), p.start)}
}

func (m *Machine) over(earlier *history, at *smt.Term, data *Bytes) *history {
	if m.Length(data).IsZero() {
		return earlier
	}
	return &history{earlier: earlier, at: at, size: data.size, source: data,
		fingerprint: fingerprint(earlier.print()*31+data.history.print(), at, data.size, data.offset)}
}

func chooseHistory(cond *smt.Term, a, b *history) *history {
	if a == b {
		return a
	}
	return &history{cond: cond, chosen: a, earlier: b, fingerprint: fingerprint(a.print()*37+b.print(), cond)}
}

func (m *Machine) pieceBytes(p piece) *Bytes {
	return &Bytes{history: m.overPiece(nil, m.Zero, p), offset: m.Zero, size: m.Int(int64(p.size))}
}

func (m *Machine) literal(data []byte) *Bytes {
	var h *history
	for at := 0; at < len(data); at += 32 {
		var word [32]byte
		size := copy(word[:], data[at:])
		h = m.overPiece(h, m.Int(int64(at)), piece{m.Const(new(big.Int).SetBytes(word[:])), 0, size})
	}
	return &Bytes{history: h, offset: m.Zero, size: m.Int(int64(len(data)))}
}

func unknownContent(name string, key ...*smt.Term) *history {
	mark := fingerprint(0, key...)
	for _, c := range []byte(name) {
		mark = onward(mark, int(c))
	}
	return &history{name: name, key: key, fingerprint: mark}
}

// Slice returns a part of some bytes.
func (m *Machine) Slice(data *Bytes, offset, size *smt.Term) *Bytes {
	switch {
	case data == nil:
		return &Bytes{offset: m.Zero, size: size}
	case offset.IsZero() && size == m.Length(data):
		return data
	}
	data = m.written(data)
	return &Bytes{history: data.history, offset: m.Add(data.offset, offset), size: size}
}

func (m *Machine) chooseBytes(cond *smt.Term, a, b *Bytes) *Bytes {
	switch {
	case a == b || cond == m.True:
		return a
	case cond == m.False:
		return b
	case a != nil && b != nil && a.encoded != nil && b.encoded != nil && a.encoded.fits(b.encoded.types) && a.encoded.selector == b.encoded.selector:
		return m.Encode(a.encoded.selector, a.encoded.types, m.chooseValues(cond, a.encoded.values, b.encoded.values))
	}
	return &Bytes{history: chooseHistory(cond, m.over(nil, m.Zero, a), m.over(nil, m.Zero, b)),
		offset: m.Zero, size: m.Ite(cond, m.Length(a), m.Length(b))}
}

// WordAt returns the 32 bytes at an offset.
func (m *Machine) WordAt(data *Bytes, offset *smt.Term) *smt.Term {
	return m.numberAt(data, offset, 32)
}

func (m *Machine) numberAt(data *Bytes, offset *smt.Term, size int) *smt.Term {
	if data == nil {
		return m.Zero
	}
	data = m.written(data)
	return m.join(m.read(data.history, m.Add(data.offset, offset), size))
}

// join returns the number that some pieces spell.
func (m *Machine) join(pieces []piece) *smt.Term {
	number := m.Zero
	for i := 0; i < len(pieces); i++ {
		p := pieces[i]
		for ; i+1 < len(pieces) && pieces[i+1].word == p.word && pieces[i+1].start == p.start+p.size; i++ {
			p.size += pieces[i+1].size
		}
		part := p.word
		if p.size < 32 {
			part = m.Bits(p.word, 8*(32-p.start-p.size), 8*p.size)
		}
		number = m.AddScaled(part, number, smt.Pow2(8*p.size))
	}
	return number
}

func signedSmall(t *smt.Term) (int64, bool) {
	if t.IsConst() && t.Value.BitLen() < 62 {
		return t.Value.Int64(), true
	}
	return 0, false
}

// read returns at most 32 bytes of a history.
func (m *Machine) read(h *history, offset *smt.Term, size int) []piece {
	from, fixed := signedSmall(offset)
	for ; h != nil; h = h.earlier {
		if h.name != "" {
			return m.readUnknown(h, offset, size)
		}
		if h.cond != nil {
			return m.remembered(h, offset, size, m.readChoice)
		}
		at, fixedAt := signedSmall(h.at)
		distance, known := from-at, fixed && fixedAt
		if !fixed && !fixedAt {
			distance, known = signedSmall(m.Sub(offset, h.at))
		}
		length, fixedLength := h.size.Small()
		switch {
		case known && (distance <= -int64(size) || fixedLength && distance >= length):
		case known && fixedLength:
			return m.readOverlap(h, offset, size, int(distance), int(length))
		default:
			return m.remembered(h, offset, size, m.readUncertain)
		}
	}
	return []piece{{m.Zero, 0, size}}
}

func (m *Machine) remembered(h *history, offset *smt.Term, size int, read func(*history, *smt.Term, int) []piece) []piece {
	for _, known := range h.memo {
		if known.offset == offset && known.size == size {
			return known.pieces
		}
	}
	pieces := read(h, offset, size)
	h.memo = append(h.memo, memoRead{offset, size, pieces})
	return pieces
}

func (m *Machine) readChoice(h *history, offset *smt.Term, size int) []piece {
	return m.choosePieces(h.cond, m.read(h.chosen, offset, size), m.read(h.earlier, offset, size), size)
}

func (m *Machine) choosePieces(cond *smt.Term, a, b []piece, size int) []piece {
	switch {
	case cond == m.True || slices.Equal(a, b):
		return a
	case cond == m.False:
		return b
	}
	return []piece{{m.Ite(cond, m.join(a), m.join(b)), 32 - size, size}}
}

// readOverlap reads bytes that start a known distance into a write of known length.
func (m *Machine) readOverlap(h *history, offset *smt.Term, size, distance, length int) []piece {
	first, end := max(0, distance), min(length, distance+size)
	var pieces []piece
	if distance < 0 {
		pieces = append(pieces, m.read(h.earlier, offset, -distance)...)
	}
	if h.source == nil {
		pieces = append(pieces, piece{h.piece.word, h.piece.start + first, end - first})
	} else {
		pieces = append(pieces, m.read(h.source.history, m.Add(h.source.offset, m.Int(int64(first))), end-first)...)
	}
	if rest := distance + size - length; rest > 0 {
		pieces = append(pieces, m.read(h.earlier, m.Add(offset, m.Int(int64(size-rest))), rest)...)
	}
	return pieces
}

// readUncertain reads bytes that may lie inside a write, outside it, or across its edge. In the
// last case their value is left open, which a proof must cover and a replay will check.
func (m *Machine) readUncertain(h *history, offset *smt.Term, size int) []piece {
	distance := m.Sub(offset, h.at)
	end := m.Add(distance, m.Int(int64(size)))
	outside := m.Or(m.Le(end, m.Zero), m.Le(h.size, distance), m.Eq(h.size, m.Zero))
	if outside == m.True {
		return m.read(h.earlier, offset, size)
	}
	if h.source == nil && h.piece.size == size && (size == 1 || size == 32 && m.Low(distance, 5).IsZero()) {
		return m.choosePieces(m.Eq(distance, m.Zero), []piece{h.piece}, m.read(h.earlier, offset, size), size)
	}
	open := m.Unknown("memory", smt.Unsigned(wordBits), m.Const(new(big.Int).SetUint64(h.fingerprint)), offset)
	pieces := []piece{{open, 0, size}}
	if distance.IsZero() && size == 32 {
		// A short answer that is copied over a word leaves its last byte, which may be a mark.
		last := m.read(h.earlier, m.Add(offset, m.Int(31)), 1)
		if mark := m.join(last); mark.IsConst() && !mark.IsZero() {
			pieces = append([]piece{{open, 0, 31}}, last...)
		}
	}
	if outside != m.False {
		pieces = m.choosePieces(outside, m.read(h.earlier, offset, size), pieces, size)
	}
	inside := m.And(m.Le(m.Zero, distance), m.Le(end, h.size))
	switch {
	case inside == m.False:
		return pieces
	case h.source != nil:
		return m.choosePieces(inside, m.read(h.source.history, m.Add(h.source.offset, distance), size), pieces, size)
	}
	last := piece{h.piece.word, h.piece.start + h.piece.size - size, size}
	return m.choosePieces(m.Eq(end, h.size), []piece{last}, pieces, size)
}

func (m *Machine) readUnknown(h *history, offset *smt.Term, size int) []piece {
	word := func(suffix string, at *smt.Term) *smt.Term {
		return m.Input(h.name+suffix, smt.Unsigned(wordBits), append(slices.Clip(h.key), at)...)
	}
	within, aligned := m.Low(offset, 5).Small()
	if !aligned {
		return []piece{{word(".unaligned", offset), 0, size}}
	}
	index, start := m.Quot(offset, smt.Pow2(5)), int(within)
	pieces := []piece{{word(".word", index), start, min(size, 32-start)}}
	if start+size > 32 {
		pieces = append(pieces, piece{word(".word", m.Add(index, m.One)), 0, start + size - 32})
	}
	return pieces
}

// narrow returns the same bytes in the oldest history that is known to hold them.
func (m *Machine) narrow(data *Bytes) *Bytes {
	if data == nil || data.encoded != nil {
		return data
	}
	h := data.history
	for ; h != nil && h.name == ""; h = h.earlier {
		if h.cond != nil {
			// Which history empty bytes come from does not matter.
			switch m.decide((*path)(nil).with(m.Ne(data.size, m.Zero)), h.cond) {
			case m.True:
				return m.narrow(&Bytes{history: h.chosen, offset: data.offset, size: data.size})
			case m.False:
				continue
			}
			break
		}
		distance := m.Sub(data.offset, h.at)
		end := m.Add(distance, data.size)
		if h.source != nil && m.And(m.Le(m.Zero, distance), m.Le(end, h.size)) == m.True {
			return m.narrow(m.Slice(h.source, distance, data.size))
		}
		if m.Or(m.Le(end, m.Zero), m.Le(h.size, distance)) != m.True {
			break
		}
	}
	return &Bytes{history: h, offset: data.offset, size: data.size}
}

// longestSpelled is the most bytes that are read word by word.
const longestSpelled = 1 << 17

// words returns bytes of a known length as words, the last one padded with zeros.
func (m *Machine) words(data *Bytes, size int) []*smt.Term {
	if size > longestSpelled {
		panic(abandon{"a string is too long to follow"})
	}
	words := make([]*smt.Term, 0, (size+31)/32)
	for at := 0; at < size; at += 32 {
		length := min(32, size-at)
		words = append(words, m.Scale(m.numberAt(data, m.Int(int64(at)), length), smt.Pow2(8*(32-length))))
	}
	return words
}

// Keccak returns the hash of some bytes. Where their length is not known it is an unknown, which
// is the same for bytes that were made in the same way.
func (m *Machine) Keccak(data *Bytes) *smt.Term {
	const choicesDeep = 4
	return m.keccak(data, choicesDeep)
}

func (m *Machine) keccak(data *Bytes, depth int) *smt.Term {
	if size, known := m.Length(data).Small(); known {
		return m.identify(m.Hash(m.words(data, int(size)), int(size)), data)
	}
	data = m.written(m.narrow(data))
	h := data.history
	if h != nil && h.cond != nil && data.size.Op == smt.OpIte && depth > 0 {
		if yes, no := m.resolve((*path)(nil).with(h.cond), data.size), m.resolve((*path)(nil).with(m.Not(h.cond)), data.size); yes != data.size {
			return m.Ite(h.cond, m.keccak(&Bytes{history: h.chosen, offset: data.offset, size: yes}, depth-1),
				m.keccak(&Bytes{history: h.earlier, offset: data.offset, size: no}, depth-1))
		}
	}
	if h != nil && h.name == storedContent && data.offset.IsZero() && data.size == h.size {
		return h.key[0]
	}
	hash := m.Unknown("keccak", smt.Unsigned(wordBits), m.Const(new(big.Int).SetUint64(h.print())), data.offset, data.size)
	return m.Ite(m.Eq(data.size, m.Zero), m.Hash(nil, 0), m.identify(hash, data))
}

// identify remembers the bytes behind a hash, which is all that storage keeps of them.
func (m *Machine) identify(hash *smt.Term, data *Bytes) *smt.Term {
	if m.contents[hash] == nil {
		m.contents[hash] = data
	}
	return hash
}

const storedContent = "stored"

// contentOf returns the history of the bytes with a hash.
func (m *Machine) contentOf(hash, size *smt.Term) *history {
	if data, known := m.contents[hash]; known || hash.IsZero() {
		return m.over(nil, m.Zero, data)
	}
	if hash.Op == smt.OpIte {
		key := [2]*smt.Term{hash, size}
		if _, known := m.choices[key]; !known {
			m.choices[key] = chooseHistory(hash.Args[0], m.contentOf(hash.Args[1], size), m.contentOf(hash.Args[2], size))
		}
		return m.choices[key]
	}
	h := unknownContent(storedContent, hash)
	h.size = size
	return h
}

// SameBytes is true where two strings are equal. It may be false for equal strings of unknown
// length that were made in different ways.
func (m *Machine) SameBytes(a, b *Bytes) *smt.Term {
	size := m.Length(a)
	return m.And(m.Eq(size, m.Length(b)), m.Or(m.Eq(size, m.Zero), m.Eq(m.Keccak(a), m.Keccak(b))))
}

// Spell returns some bytes as they are in a model.
func (m *Machine) Spell(data *Bytes, model *smt.Model) []byte {
	size := int(min(model.Value(m.Length(data)).Uint64(), longestSpelled))
	var spelled []byte
	for _, word := range m.words(data, size) {
		spelled = append(spelled, new(big.Int).And(model.Value(word), smt.Mask(wordBits)).FillBytes(make([]byte, 32))...)
	}
	return spelled[:size]
}
