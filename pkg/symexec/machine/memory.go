package machine

import (
	"math/big"
	"slices"

	"symexplainer/pkg/smt"
)

// Each object in memory has a region of its own, so that its size may be unknown and yet no
// later address is. A pointer starts in the middle of its region, as assembly also writes below
// one. Region 0 is the scratch space, and region 1 is where assembly's free pointer starts.
const (
	regionBits  = 40
	regionStart = 1 << (regionBits - 1)
	freePointer = 0x40
)

func (x *execution) allocate() *smt.Term {
	x.frame.lastRegion++
	return x.Int(x.frame.lastRegion<<regionBits + regionStart)
}

func (x *execution) freshMemory() []*history {
	return []*history{x.overPiece(nil, x.Int(freePointer), piece{x.allocate(), 0, 32})}
}

func mergeRegions(cond *smt.Term, a, b []*history) []*history {
	merged := make([]*history, max(len(a), len(b)))
	for i := range merged {
		merged[i] = chooseHistory(cond, regionOf(a, i), regionOf(b, i))
	}
	return merged
}

func regionOf(regions []*history, i int) *history {
	if i < len(regions) {
		return regions[i]
	}
	return nil
}

// isPointer reports whether a word is an address in some object's region.
func isPointer(t *smt.Term) bool {
	switch t.Op {
	case smt.OpIte:
		return isPointer(t.Args[1]) || isPointer(t.Args[2])
	case smt.OpConst, smt.OpSum:
		constant := unwrapConstant(t.Value)
		if constant.Sign() > 0 && constant.BitLen() > regionBits && constant.BitLen() < 62 {
			return true
		}
		return slices.ContainsFunc(t.Args, func(atom *smt.Term) bool { return atom.Op == smt.OpIte && isPointer(atom) })
	}
	return false
}

// unwrapConstant returns the number nearest to 0 that is equal to v modulo 2^256.
func unwrapConstant(v *big.Int) *big.Int {
	if v.BitLen() < wordBits {
		return v
	}
	low := new(big.Int).And(v, smt.Mask(wordBits))
	if low.Bit(wordBits-1) == 1 {
		low.Sub(low, smt.Pow2(wordBits))
	}
	return low
}

// withoutCarries drops the multiples of 2^256 from a sum that is used as an address.
func (m *Machine) withoutCarries(t *smt.Term) *smt.Term {
	if t.Op == smt.OpSum {
		for i, atom := range t.Args {
			if t.Coefs[i].TrailingZeroBits() >= wordBits {
				return m.withoutCarries(m.Sub(t, m.Scale(atom, t.Coefs[i])))
			}
		}
	}
	return t
}

// splitOn returns the two values of a number under the first of its choices that wanted picks.
func (m *Machine) splitOn(t *smt.Term, wanted func(*smt.Term) bool) (cond, yes, no *smt.Term) {
	atoms, coefs, _ := smt.Linear(t)
	for i, atom := range atoms {
		if atom.Op == smt.OpIte && wanted(atom) {
			rest := m.Sub(t, m.Scale(atom, coefs[i]))
			return atom.Args[0], m.AddScaled(rest, atom.Args[1], coefs[i]), m.AddScaled(rest, atom.Args[2], coefs[i])
		}
	}
	return nil, nil, nil
}

// eachRegion calls visit with each region that an address may lie in, its offset there, and when.
func (x *execution) eachRegion(s *state, address, guard *smt.Term, visit func(guard *smt.Term, region int, offset *smt.Term)) {
	if at, ok := address.Small(); ok && at>>regionBits <= x.frame.lastRegion {
		visit(guard, int(at>>regionBits), x.Int(at&(1<<regionBits-1)))
		return
	}
	if guard == x.False {
		return
	}
	x.spend()
	address = x.withoutCarries(address)
	if cond, yes, no := x.splitOn(address, isPointer); cond != nil {
		x.eachRegion(s, yes, x.And(guard, cond), visit)
		x.eachRegion(s, no, x.And(guard, x.Not(cond)), visit)
		return
	}
	_, _, constant := smt.Linear(address)
	base := unwrapConstant(constant)
	region := base.Int64() >> regionBits
	if !base.IsInt64() || region < 0 || region > x.frame.lastRegion {
		region = 0
	}
	offset := x.Add(address, x.Const(new(big.Int).Sub(new(big.Int).Sub(base, constant), big.NewInt(region<<regionBits))))
	if region == 0 {
		x.keep(s, x.Implies(guard, x.And(x.Le(x.Zero, offset), x.Lt(offset, x.Int(regionStart)))), Unmodelled, "memory at an unknown address")
	}
	visit(guard, int(region), offset)
}

// view returns a range of memory as it stands.
func (x *execution) view(s *state, address, size *smt.Term) *Bytes {
	if size.IsZero() {
		return nil
	}
	var data *Bytes
	size = x.withoutCarries(size)
	x.eachRegion(s, address, x.True, func(guard *smt.Term, region int, offset *smt.Term) {
		part := &Bytes{history: regionOf(s.regions, region), offset: offset, size: x.resolve(s.path.with(guard), size)}
		if data == nil {
			data = part
		} else {
			data = x.chooseBytes(guard, part, data)
		}
	})
	return data
}

func (x *execution) mload(s *state, address *smt.Term) *smt.Term {
	var word *smt.Term
	x.eachRegion(s, address, x.True, func(guard *smt.Term, region int, offset *smt.Term) {
		found := x.join(x.read(regionOf(s.regions, region), offset, 32))
		if word == nil {
			word = found
		} else {
			word = x.Ite(guard, found, word)
		}
	})
	if word == nil {
		return x.Zero
	}
	if at, ok := address.Small(); ok && at == freePointer && !word.IsConst() && isPointer(word) {
		word = x.allocate()
		x.mstore(s, address, word)
	}
	return x.resolve(s.path, word)
}

func (x *execution) mstore(s *state, address, word *smt.Term) {
	x.write(s, address, func(h *history, offset *smt.Term) *history { return x.overPiece(h, offset, piece{word, 0, 32}) })
}

func (x *execution) copyTo(s *state, address *smt.Term, data *Bytes) {
	if !x.Length(data).IsZero() {
		x.write(s, address, func(h *history, offset *smt.Term) *history { return x.over(h, offset, data) })
	}
}

func (x *execution) write(s *state, address *smt.Term, extend func(*history, *smt.Term) *history) {
	x.eachRegion(s, address, x.True, func(guard *smt.Term, region int, offset *smt.Term) {
		if !s.ownsRegions {
			s.regions, s.ownsRegions = slices.Clone(s.regions), true
		}
		for len(s.regions) <= region {
			s.regions = append(s.regions, nil)
		}
		extended := extend(s.regions[region], offset)
		if guard != x.True {
			extended = chooseHistory(guard, extended, s.regions[region])
		}
		s.regions[region] = extended
	})
}

// bytesAt returns the content of the memory bytes at a pointer.
func (x *execution) bytesAt(s *state, pointer *smt.Term) *Bytes {
	if pointer.IsZero() {
		return nil
	}
	if pointer.Op == smt.OpIte {
		x.spend()
		return x.chooseBytes(pointer.Args[0], x.bytesAt(s, pointer.Args[1]), x.bytesAt(s, pointer.Args[2]))
	}
	return x.narrow(x.view(s, x.Add(pointer, x.Int(32)), x.mload(s, pointer)))
}

// placeBytes returns a pointer to new memory bytes.
func (x *execution) placeBytes(s *state, data *Bytes) *smt.Term {
	pointer := x.allocate()
	x.copyTo(s, x.Add(pointer, x.Int(32)), data)
	x.mstore(s, pointer, x.Length(data))
	return pointer
}
