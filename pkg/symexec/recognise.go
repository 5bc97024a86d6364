package symexec

import (
	"slices"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/ir"
	"symexplainer/pkg/symexec/judge"
)

// Recognise returns the standards that a contract follows, by what it offers.
func Recognise(contract *ir.Contract, packs []*semantic.Pack) []*semantic.Pack {
	offered := slices.DeleteFunc(slices.Clone(packs), func(pack *semantic.Pack) bool { return !meetsOffers(contract, pack) })
	return slices.DeleteFunc(slices.Clone(offered), func(pack *semantic.Pack) bool {
		return slices.ContainsFunc(offered, func(other *semantic.Pack) bool { return slices.Contains(pack.Unless, other.ID) })
	})
}

// Resembles reports whether a contract has several of the functions of one of some standards.
func Resembles(contract *ir.Contract, packs []*semantic.Pack) bool {
	const several = 3
	return slices.ContainsFunc(packs, func(pack *semantic.Pack) bool {
		return meetsOffers(contract, &semantic.Pack{Offers: []semantic.Offer{{Count: several, Decls: pack.Decls}}})
	})
}

func meetsOffers(contract *ir.Contract, pack *semantic.Pack) bool {
	for _, offer := range pack.Offers {
		names := map[string]bool{}
		for _, decl := range offer.Decls {
			if decl.Kind == semantic.Event && eventFor(contract, decl) != nil || judge.EntryFor(contract, decl) != nil {
				names[decl.Name] = true
			}
		}
		if len(names) < offer.Count {
			return false
		}
	}
	return len(pack.Offers) > 0
}

func eventFor(contract *ir.Contract, decl *semantic.Decl) (found *ir.Event) {
	for _, event := range contract.Events {
		if event.Name == decl.Name && judge.SameTypes(event.Params, decl.Params) && (found == nil || indexedAlike(event, decl)) {
			found = event
		}
	}
	return found
}
