package score

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
)

// scanKey lists the violations in some files. A label may have * for its contract or function, and
// several rules joined by |.
type scanKey struct {
	files, standards []string
	// disputed labels are scored neither way.
	wanted, disputed []violation
	// complete is set if whatever is not listed conforms.
	complete bool
	// anyRule makes all the rules of a standard one.
	anyRule bool
}

func (b *Bench) readScanKey() (key scanKey, err error) {
	labels, err := b.readKey("labels.tsv", "file", "contract", "rule", "function", "verdict")
	if err != nil {
		return key, err
	}
	contracts, err := b.readKey("contracts.tsv", "file", "standard")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return key, err
	}
	key.complete = contracts != nil
	if key.files, err = b.choose(slices.Concat(labels, contracts), "file"); err != nil {
		return key, err
	}
	for _, r := range contracts {
		key.standards = append(key.standards, r["standard"])
	}
	for _, r := range labels {
		key.standards = append(key.standards, standardOf(r["rule"]))
		switch label := (violation{r["file"], r["contract"], r["rule"], r["function"]}); {
		case !slices.Contains(key.files, label.file):
		case r["verdict"] == "violation":
			key.wanted = append(key.wanted, label)
		default:
			key.disputed = append(key.disputed, label)
		}
	}
	slices.Sort(key.standards)
	key.standards = slices.Compact(key.standards)
	return key, nil
}

func standardOf(rule string) string {
	standard, _, _ := strings.Cut(rule, "/")
	return standard
}

func (k scanKey) covers(rule string) bool { return slices.Contains(k.standards, standardOf(rule)) }

// distinct returns the violations that the key is about, each once.
func (k scanKey) distinct(violations []violation) map[violation]bool {
	set := map[violation]bool{}
	for _, v := range violations {
		if k.anyRule {
			v.rule = standardOf(v.rule)
		}
		if k.covers(v.rule) {
			set[v] = true
		}
	}
	return set
}

func (k scanKey) compare(reported []violation) (counts Counts) {
	found, labelled := k.distinct(reported), map[violation]bool{}
	matches := func(label violation) (some bool) {
		for v := range found {
			if label.file == v.file && slices.Contains(strings.Split(label.rule, "|"), v.rule) &&
				(label.contract == "*" || label.contract == v.contract) && (label.function == "*" || label.function == v.function) {
				labelled[v], some = true, true
			}
		}
		return some
	}
	for label := range k.distinct(k.wanted) {
		if matches(label) {
			counts.True++
		} else {
			counts.Missed++
		}
	}
	for label := range k.distinct(k.disputed) {
		matches(label)
	}
	if k.complete {
		counts.False = len(found) - len(labelled)
	}
	return counts
}
