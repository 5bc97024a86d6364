package store

import (
	"slices"
	"strings"
	"unicode"
)

const maxWordBytes = 64

// searchWords splits text into lower-case words.
func searchWords(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, word := range words {
		words[i] = strings.ToValidUTF8(word[:min(len(word), maxWordBytes)], "")
	}
	return words
}

// indexWords returns the words by which text can be found: its own, and the parts of names such
// as ERC20Burnable and transferFrom.
func indexWords(text string) []string {
	var parts strings.Builder
	letters := []rune(text)
	for i, letter := range letters {
		endsAcronym := i+1 < len(letters) && unicode.IsLower(letters[i+1])
		if i > 0 && unicode.IsUpper(letter) && (!unicode.IsUpper(letters[i-1]) || endsAcronym) {
			parts.WriteByte(' ')
		}
		parts.WriteRune(letter)
	}
	words := searchWords(text + " " + parts.String())
	slices.Sort(words)
	return slices.Compact(words)
}
