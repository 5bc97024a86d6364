package semantic

import (
	_ "embed"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"

	"symexplainer/kb"
	"symexplainer/pkg/semantic/internal/graph"
)

const shippedDir = "kb/rules"

// snapshot holds the shipped packs as they are after checking, because parsing them would take
// longer than the rest of a small scan. If it is out of date they are parsed instead.
//
//go:generate go test -run TestSnapshotIsCurrent -update .
//go:embed shipped.snapshot
var snapshot string

func snapshotCodec() (codec graph.Codec) {
	for _, expr := range []Expr{
		&Literal{}, &Ref{}, &Fact{}, &Not{}, &Binary{}, &Choice{}, &Old{}, &During{}, &Call{}, &Again{},
		&Probe{}, &Offers{}, &Builtin{}, &Index{}, &Member{}, &Aggregate{}, &Let{}, &Signing{},
	} {
		codec = append(codec, reflect.TypeOf(expr))
	}
	return codec
}

func restoreShipped() (packs []*Pack, current bool) {
	files, err := fs.Glob(kb.Rules, "rules/*.rules")
	if err != nil || !snapshotCodec().Decode(snapshot, &packs) || len(files) != len(packs) {
		return nil, false
	}
	return packs, !slices.ContainsFunc(packs, func(pack *Pack) bool {
		text, err := kb.Rules.ReadFile("rules/" + filepath.Base(pack.Pos.File))
		return err != nil || string(text) != pack.Text
	})
}
