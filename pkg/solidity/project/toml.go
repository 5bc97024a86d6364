package project

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"symexplainer/pkg/solidity/source"
)

// DecodeSettings reads a project's TOML file, which may be a stranger's, into settings.
func DecodeSettings(name, text string, settings any) error {
	// The decoder recurses on nested arrays and tables, so the file must be small.
	const largest = 64 << 10
	if len(text) > largest {
		return failure(source.Limit, "%s is larger than %d KiB, the limit", name, largest>>10)
	}
	err := toml.Unmarshal([]byte(strings.TrimPrefix(text, source.ByteOrderMark)), settings)
	if err == nil {
		return nil
	}
	message := strings.TrimPrefix(err.Error(), "toml: ")
	if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := placed.Position()
		return failure(source.Invalid, "%s: line %d: %s", name, line, message)
	}
	return failure(source.Invalid, "%s: %s", name, message)
}
