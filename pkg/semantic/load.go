package semantic

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"symexplainer/kb"
)

// Parse reads and checks one pack, which may extend those in known. Errors are of type *Error,
// with name as their file.
func Parse(name, text string, known []*Pack) (*Pack, error) {
	d, err := parseDraft(name, text)
	if err != nil {
		return nil, err
	}
	return check(d, func(id string, _ Pos) *Pack {
		if i := slices.IndexFunc(known, func(p *Pack) bool { return p.ID == id }); i >= 0 {
			return known[i]
		}
		return nil
	})
}

var shipped = sync.OnceValues(func() ([]*Pack, error) {
	if packs, current := restoreShipped(); current {
		return packs, nil
	}
	return load(nil)
})

// Shipped returns the packs that are built in. They are shared, and must not be changed.
func Shipped() ([]*Pack, error) {
	packs, err := shipped()
	return slices.Clone(packs), err
}

// Load returns the shipped packs and those in each folder's *.rules files. A folder's pack
// replaces a shipped one with the same id.
func Load(dirs ...string) ([]*Pack, error) {
	if len(dirs) == 0 {
		return Shipped()
	}
	return load(dirs)
}

// Hash identifies the text of some packs, in any order.
func Hash(packs []*Pack) string {
	hash := sha256.New()
	for _, pack := range slices.SortedFunc(slices.Values(packs), func(a, b *Pack) int { return byID(a.ID, b.ID) }) {
		fmt.Fprintf(hash, "%d:%s", len(pack.Text), pack.Text)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// byID puts erc20 before erc721, and that before erc1155.
func byID(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }

func load(dirs []string) ([]*Pack, error) {
	builtIn, err := fs.Sub(kb.Rules, "rules")
	if err != nil {
		return nil, err
	}
	drafts, own := map[string]*draft{}, map[string]*draft{}
	if err := readDrafts(builtIn, shippedDir, drafts); err != nil {
		return nil, err
	}
	for _, dir := range dirs {
		if err := readDrafts(os.DirFS(dir), dir, own); err != nil {
			return nil, err
		}
	}
	maps.Copy(drafts, own)
	return checkAll(drafts)
}

func readDrafts(folder fs.FS, dir string, drafts map[string]*draft) error {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return fmt.Errorf("cannot read the rules in %s: %w", dir, err)
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !strings.HasSuffix(e.Name(), ".rules") })
	if len(entries) == 0 {
		return fmt.Errorf("%s has no *.rules file", dir)
	}
	for _, entry := range entries {
		text, err := fs.ReadFile(folder, entry.Name())
		if err != nil {
			return fmt.Errorf("cannot read the rules in %s: %w", dir, err)
		}
		d, err := parseDraft(filepath.Join(dir, entry.Name()), string(text))
		if err != nil {
			return err
		}
		if first := drafts[d.id]; first != nil && first.origin != d.origin {
			return &Error{d.origin.shift(d.tree.GetStart()), fmt.Sprintf("the standard %s is also in %s", d.id, first.origin.File)}
		}
		drafts[d.id] = d
	}
	return nil
}

// checkAll checks each draft after those that it extends.
func checkAll(drafts map[string]*draft) (packs []*Pack, err error) {
	defer catch(&err)
	checked := map[string]*Pack{}
	var find func(id string, from Pos) *Pack
	find = func(id string, from Pos) *Pack {
		pack, started := checked[id]
		if started && pack == nil {
			failAt(from, "%s ends up extending itself", id)
		}
		if started || drafts[id] == nil {
			return pack
		}
		checked[id] = nil
		pack, err := check(drafts[id], find)
		if err != nil {
			panic(err)
		}
		checked[id] = pack
		return pack
	}
	for _, id := range slices.SortedFunc(maps.Keys(drafts), byID) {
		packs = append(packs, find(id, Pos{}))
	}
	return packs, nil
}
