package judge

import (
	"slices"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/smt"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/symexec/machine"
)

var wordType = &abi.Type{Kind: abi.Uint, Bits: 256}

// signing builds the same terms as the machine does for code that hashes and recovers the same words.
func (s *Scene) signing(e *semantic.Signing, at moment) value {
	defined := s.True
	var words []*smt.Term
	for _, arg := range e.Args {
		v := s.eval(arg, at)
		_, fits := s.toABI(wordType, v.Value)
		words, defined = append(words, v.Word), s.And(defined, v.defined, fits)
	}
	switch e.Name {
	case "signer":
		return s.needing(defined, s.signer(words))
	case "eip712":
		const prefix, prefixSize = 0x1901, 2
		padded := s.encodeWords(slices.Insert(words, 0, s.Int(prefix)))
		return s.needing(defined, s.word(s.Keccak(s.Slice(padded, s.Int(32-prefixSize), s.Int(prefixSize+64)))))
	}
	return s.needing(defined, s.word(s.Keccak(s.encodeWords(words))))
}

// signer takes a digest, v, r and s. One signature never gives one account for two digests, so
// the value is left undefined where the judged call's own recoveries would have it so.
func (s *Scene) signer(words []*smt.Term) value {
	signerOf := func(words []*smt.Term) *smt.Term { return s.Input(machine.SignerName, smt.Unsigned(160), words...) }
	v := s.word(signerOf(words))
	for _, effect := range s.Run.Effects {
		if effect.Call == nil || effect.Call.Target != s.One {
			continue
		}
		asked := make([]*smt.Term, len(words))
		for i := range asked {
			asked[i] = s.WordAt(effect.Call.Input, s.Int(int64(32*i)))
		}
		same := s.And(effect.Guard, s.EqAll(asked[1:], words[1:]), s.Eq(signerOf(asked), v.Word), s.Ne(v.Word, s.Zero))
		v = s.needing(s.Implies(same, s.Eq(asked[0], words[0])), v)
	}
	return v
}

func (s *Scene) encodeWords(words []*smt.Term) *machine.Bytes {
	values := make([]machine.Value, len(words))
	for i, word := range words {
		values[i].Word = word
	}
	return s.Encode(nil, slices.Repeat([]*abi.Type{wordType}, len(words)), values)
}
