package suppress

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/source"
)

const baselineVersion = 1

// Baseline is a set of known findings. The zero value is empty.
type Baseline struct {
	known map[entry]bool
}

// entry holds no line, so that the file changes only when the findings do.
type entry struct {
	Contract string `json:"contract"`
	Rule     string `json:"rule"`
	ID       string `json:"id"`
}

type baselineFile struct {
	Version  int     `json:"baseline"`
	Findings []entry `json:"findings"`
}

// ReadBaseline reads what [Baseline.Save] wrote.
func ReadBaseline(path string) (*Baseline, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w", err)
	}
	var file baselineFile
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte(source.ByteOrderMark)), &file); err != nil || file.Version != baselineVersion {
		return nil, fmt.Errorf("%s is not a baseline that --write-baseline wrote", path)
	}
	b := &Baseline{known: map[entry]bool{}}
	for _, known := range file.Findings {
		b.known[known] = true
	}
	return b, nil
}

// CheckWritable refuses a path that holds something other than a baseline, which Save would destroy.
func CheckWritable(path string) error {
	if info, err := os.Stat(path); errors.Is(err, os.ErrNotExist) || err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return nil
	}
	if _, err := ReadBaseline(path); err != nil {
		return fmt.Errorf("%w, so it is not overwritten", err)
	}
	return nil
}

// Add takes in a report's findings, but for those that are accepted in another way.
func (b *Baseline) Add(r *report.Report) {
	if b.known == nil {
		b.known = map[entry]bool{}
	}
	each(r, func(contract *report.Contract, finding *report.Finding) {
		if finding.Suppressed == nil {
			b.known[entry{contract.Name, finding.Rule, finding.ID}] = true
		}
	})
}

// Apply accepts a report's known findings.
func (b *Baseline) Apply(r *report.Report) {
	each(r, func(contract *report.Contract, finding *report.Finding) {
		if finding.Suppressed == nil && b.known[entry{contract.Name, finding.Rule, finding.ID}] {
			finding.Suppressed = &report.Suppression{By: "baseline"}
		}
	})
}

// Save replaces the file at path, whole or not at all.
func (b *Baseline) Save(path string) error {
	entries := slices.SortedFunc(maps.Keys(b.known), func(x, y entry) int {
		return cmp.Or(cmp.Compare(x.Contract, y.Contract), cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.ID, y.ID))
	})
	data, err := json.MarshalIndent(baselineFile{baselineVersion, append([]entry{}, entries...)}, "", "  ")
	if err != nil {
		return err
	}
	draft := fmt.Sprintf("%s.%d.tmp", path, os.Getpid())
	defer os.Remove(draft)
	if err = os.WriteFile(draft, append(data, '\n'), 0o644); err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		return fmt.Errorf("cannot write the baseline: %w", err)
	}
	return nil
}
