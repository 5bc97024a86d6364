package project

import (
	"path"
	"strings"

	"symexplainer/pkg/solidity/source"
)

// remapping is solc's context:prefix=target.
type remapping struct {
	context, prefix, target string
}

type remappings []remapping

// parseRemappings skips blank lines and comments. Errors say that the lines come from origin.
func parseRemappings(origin string, lines []string) (remappings, error) {
	var parsed remappings
	for _, line := range lines {
		line = string(trimPadding([]byte(line)))
		if line == "" || strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//") {
			continue
		}
		prefix, target, ok := strings.Cut(line, "=")
		var context string
		if before, after, scoped := strings.Cut(prefix, ":"); scoped && !strings.HasPrefix(after, "//") {
			context, prefix = before, after
		}
		if !ok || prefix == "" {
			return nil, failure(source.Invalid, "%s: %.80q is not a remapping; write prefix=target", origin, line)
		}
		if len(parsed) == MaxRemappings {
			return nil, failure(source.Limit, "%s has more than %d remappings, the limit", origin, MaxRemappings)
		}
		parsed = append(parsed, remapping{context, prefix, target})
	}
	return parsed, nil
}

// apply remaps an import as solc does: the longest context wins, then the longest prefix, then
// the last listed.
func (rs remappings) apply(importer, name string) (string, bool) {
	var best *remapping
	for i := range rs {
		r := &rs[i]
		if !strings.HasPrefix(importer, r.context) || !strings.HasPrefix(name, r.prefix) {
			continue
		}
		if best == nil || len(r.context) > len(best.context) ||
			len(r.context) == len(best.context) && len(r.prefix) >= len(best.prefix) {
			best = r
		}
	}
	if best == nil {
		return name, false
	}
	return best.target + name[len(best.prefix):], true
}

// asFoundryReads ends the target with a slash wherever the prefix has one.
func (rs remappings) asFoundryReads() remappings {
	for i, r := range rs {
		if strings.HasSuffix(r.prefix, "/") && r.target != "" {
			rs[i].target = strings.TrimSuffix(r.target, "/") + "/"
		}
	}
	return rs
}

func isRelative(name string) bool {
	return strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../")
}

// packageOf returns the package that an import names, such as "@scope/name", or "" for none.
func packageOf(name string) string {
	parts := strings.Split(name, "/")
	length := 1
	if strings.HasPrefix(name, "@") {
		length = 2
	}
	if len(parts) <= length || isRelative(name) || path.IsAbs(name) || strings.Contains(name, ":") {
		return ""
	}
	return strings.Join(parts[:length], "/")
}
