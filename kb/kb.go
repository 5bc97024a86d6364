// Package kb embeds the knowledge base: rule packs, prompts and what they draw on.
package kb

import "embed"

// Rules holds the shipped packs, as rules/*.rules.
//
//go:embed rules/*.rules
var Rules embed.FS
