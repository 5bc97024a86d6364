package kb

import (
	"cmp"
	"embed"
	"slices"
	"strings"
)

//go:embed prompts/*.md knowledge/*.md
var texts embed.FS

// Prompt returns prompts/NAME.md. It panics if there is none.
func Prompt(name string) string { return read("prompts/" + name + ".md") }

func read(path string) string {
	text, err := texts.ReadFile(path)
	if err != nil {
		panic(err)
	}
	return strings.TrimSpace(string(text))
}

// Entry is one article of the knowledge base.
type Entry struct {
	Title, Text string
	// Keywords are lower-case signs that the entry bears on a text.
	Keywords []string
}

// Entries returns the articles of knowledge/NAME.md. It panics if there is no such file.
func Entries(name string) (entries []Entry) {
	for _, article := range strings.Split(read("knowledge/"+name+".md"), "\n## ")[1:] {
		title, text, _ := strings.Cut(article, "\n")
		text, keywords, _ := strings.Cut(text, "\nKeywords: ")
		entry := Entry{Title: strings.TrimSpace(title), Text: strings.TrimSpace(text)}
		if keywords != "" {
			entry.Keywords = strings.Split(strings.TrimSpace(keywords), ", ")
		}
		entries = append(entries, entry)
	}
	return entries
}

// Relevant lists the jargon, Solidity constructs and past vulnerabilities whose keywords a text
// has most of, up to a limit.
func Relevant(text string, limit int) string {
	text = strings.ToLower(text)
	entries := slices.Concat(Entries("jargon"), Entries("solidity"), Entries("vulnerabilities"))
	hits := map[string]int{}
	for _, entry := range entries {
		for _, keyword := range entry.Keywords {
			if strings.Contains(text, keyword) {
				hits[entry.Title]++
			}
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(hits[b.Title], hits[a.Title]) })
	return List(entries[:min(limit, len(hits))])
}

// List writes entries for a prompt.
func List(entries []Entry) string {
	var list strings.Builder
	for _, entry := range entries {
		list.WriteString("- " + entry.Title + ": " + entry.Text + "\n")
	}
	return list.String()
}
