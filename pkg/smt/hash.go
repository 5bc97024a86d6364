package smt

import (
	"math/big"
	"slices"

	"golang.org/x/crypto/sha3"
)

// Preimage is the first Size bytes of some 32-byte words.
type Preimage struct {
	Words []*Term
	Size  int
}

// hashMargin keeps hashes away from both ends of a word, so that no small number is a hash and
// a small offset never wraps one. The chance that a hash lies outside is 2^-127.
const hashMargin = 128

// Nor is a hash an address, which has a chance of 2^-96.
var hashMin = Pow2(160)

var hashMax = new(big.Int).Sub(Mask(256), Pow2(hashMargin))

// Hash returns the keccak of the first size bytes of words, whose other bytes must be 0.
func (b *Builder) Hash(words []*Term, size int) *Term {
	if slices.ContainsFunc(words, func(t *Term) bool { return !t.IsConst() }) {
		t, isNew := b.intern(Term{Op: OpHash, Args: words, Width: int32(size)})
		if isNew {
			t.Min, t.Max = hashMin, hashMax
		}
		return t
	}
	// Interning the application makes each constant hash cost one keccak, however often it is used.
	application, isNew := b.intern(Term{Op: OpHash, Args: words, Width: int32(size)})
	if isNew {
		values := make([]*big.Int, len(words))
		for i, word := range words {
			values[i] = word.Value
		}
		application.Min = keccak(values, size)
		t := b.Const(application.Min)
		b.preimages[t] = Preimage{application.Args, size}
		at, _ := slices.BinarySearchFunc(b.hashes, t, byValue)
		b.hashes = slices.Insert(b.hashes, at, t)
	}
	return b.Const(application.Min)
}

func byValue(x, y *Term) int { return x.Value.Cmp(y.Value) }

func keccak(words []*big.Int, size int) *big.Int {
	data := make([]byte, 32*len(words))
	for i, word := range words {
		new(big.Int).And(word, Mask(256)).FillBytes(data[32*i : 32*i+32])
	}
	hash := sha3.NewLegacyKeccak256()
	hash.Write(data[:size])
	return new(big.Int).SetBytes(hash.Sum(nil))
}

// PreimageOf returns what a term is the hash of, if that is known.
func (b *Builder) PreimageOf(t *Term) (Preimage, bool) {
	if t.Op == OpHash {
		return Preimage{t.Args, int(t.Width)}, true
	}
	preimage, ok := b.preimages[t]
	return preimage, ok
}

// HashNear returns a known constant hash that value is close to, or nil.
func (b *Builder) HashNear(value *big.Int) *Term {
	if value.BitLen() <= hashMargin {
		return nil
	}
	at, _ := slices.BinarySearchFunc(b.hashes, &Term{Value: value}, byValue)
	for _, hash := range b.hashes[max(0, at-1):min(at+1, len(b.hashes))] {
		if new(big.Int).Sub(value, hash.Value).BitLen() < hashMargin {
			return hash
		}
	}
	return nil
}

// equalHashes compares two hashes by their preimages, or returns nil.
func (b *Builder) equalHashes(x, y *Term) *Term {
	px, knownX := b.PreimageOf(x)
	py, knownY := b.PreimageOf(y)
	switch {
	case !knownX || !knownY:
		return nil
	case px.Size != py.Size:
		return b.False
	}
	return b.EqAll(px.Words, py.Words)
}
