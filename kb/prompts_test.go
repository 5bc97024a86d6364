package kb

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRelevantPicksByKeyword(t *testing.T) {
	found := Relevant("The function SHOULD throw if the spender's Allowance is too small.", 3)
	assert.Contains(t, found, "- Throw: ")
	assert.Contains(t, found, "- Allowance: ")
	assert.LessOrEqual(t, strings.Count(found, "\n"), 3)
	assert.Empty(t, Relevant("zzz", 3))
}

func TestEntriesAreWellFormed(t *testing.T) {
	for _, file := range []string{"jargon", "solidity", "vulnerabilities"} {
		for _, entry := range Entries(file) {
			assert.NotEmpty(t, entry.Text, entry.Title)
			assert.NotEmpty(t, entry.Keywords, entry.Title)
			assert.Equal(t, strings.ToLower(strings.Join(entry.Keywords, "")), strings.Join(entry.Keywords, ""))
		}
	}
	assert.Len(t, Entries("swc"), 37)
}
