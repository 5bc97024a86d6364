package extract

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	// MaxSpecBytes is many times the longest ERC.
	MaxSpecBytes = 1 << 20
	// sectionBytes is the size that sections aim at, so that a model with a small context can read one.
	sectionBytes = 8 << 10
)

// sentence is a sentence of a spec, a heading or a line of code.
type sentence struct {
	number int
	// line is where its paragraph starts.
	line int
	text string
	// level is MUST or SHOULD for a normative sentence.
	level             string
	isCode, isHeading bool
}

type spec struct {
	id, title, link string
	sentences       []sentence
}

// splitter cuts Markdown into sentences. It reads the comments in code blocks as prose, because
// many standards state their rules there.
type splitter struct {
	spec                    *spec
	paragraph               []string
	start                   int
	item, boundary, comment *regexp.Regexp
}

func parseSpec(name, text string) *spec {
	s := &splitter{
		spec:     &spec{},
		item:     regexp.MustCompile(`^([-*+] |\d+\. |@\w+ ?|(MUST|SHOULD|MAY|Throws)\b)`),
		boundary: regexp.MustCompile("[.!?] +[A-Z`]"),
		comment:  regexp.MustCompile(`^(//+|/\*+|\*+/?)|\*/$`),
	}
	inCode, inComment := false, false
	for i, line := range strings.Split(text, "\n") {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "```"):
			s.flush()
			inCode, inComment = !inCode, false
		case inCode && (inComment || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "/*")):
			inComment = (inComment || strings.HasPrefix(line, "/*")) && !strings.Contains(line, "*/")
			s.prose(i+1, strings.TrimSpace(s.comment.ReplaceAllString(line, "")))
		case inCode || strings.HasPrefix(line, "#"):
			s.flush()
			s.add(sentence{line: i + 1, text: line, isCode: inCode, isHeading: !inCode})
		default:
			s.prose(i+1, line)
		}
	}
	s.flush()
	// Some standards write no keyword in capitals.
	for _, flags := range []string{"", "(?i)"} {
		if !slices.ContainsFunc(s.spec.sentences, func(s sentence) bool { return s.level != "" }) {
			s.spec.markLevels(flags)
		}
	}

	field := func(pattern string) string {
		if match := regexp.MustCompile(`(?m)^` + pattern).FindStringSubmatch(text); match != nil {
			return strings.TrimSpace(match[1])
		}
		return ""
	}
	base := strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
	s.spec.id = regexp.MustCompile(`^[^a-z]+|[^a-z0-9_]`).ReplaceAllString(strings.ToLower(base), "")
	s.spec.title = cmp.Or(field(`title: (.+)`), field(`# (.+)`), base)
	if number := field(`eip: (\d+)`); number != "" {
		s.spec.id, s.spec.title, s.spec.link = "erc"+number, "ERC-"+number, "https://eips.ethereum.org/EIPS/eip-"+number
	}
	return s.spec
}

func (s *splitter) prose(number int, line string) {
	marker := s.item.FindString(line)
	// A keyword opens a sentence of its own, unless it goes on from a wrapped line.
	wrapped := len(s.paragraph) > 0 && marker != "" && marker[0] >= 'A' && marker != "Throws" && !strings.HasSuffix(s.paragraph[len(s.paragraph)-1], ".")
	if line == "" || marker != "" && !wrapped {
		s.flush()
	}
	if marker != "" && marker[0] < 'A' {
		line = line[len(marker):]
	}
	if len(s.paragraph) == 0 {
		s.start = number
	}
	if line != "" {
		s.paragraph = append(s.paragraph, line)
	}
}

func (s *splitter) flush() {
	text, from := strings.Join(s.paragraph, " "), 0
	s.paragraph = nil
	for _, match := range s.boundary.FindAllStringIndex(text, -1) {
		if before := text[:match[0]]; !strings.HasSuffix(before, "e.g") && !strings.HasSuffix(before, "i.e") {
			s.add(sentence{line: s.start, text: text[from : match[0]+1]})
			from = match[1] - 1
		}
	}
	s.add(sentence{line: s.start, text: text[from:]})
}

func (s *splitter) add(next sentence) {
	next.number, next.text = len(s.spec.sentences), strings.Join(strings.Fields(next.text), " ")
	if next.text != "" {
		s.spec.sentences = append(s.spec.sentences, next)
	}
}

func (s *spec) markLevels(flags string) {
	must := regexp.MustCompile(flags + `\b(MUST|SHALL|REQUIRED|[Tt]hrows|THROWS)\b`)
	should := regexp.MustCompile(flags + `\b(SHOULD|RECOMMENDED)\b`)
	for i, this := range s.sentences {
		switch {
		case this.isHeading || strings.Contains(this.text, "to be interpreted as described in"):
		case must.MatchString(this.text):
			s.sentences[i].level = "MUST"
		case should.MatchString(this.text):
			s.sentences[i].level = "SHOULD"
		}
	}
}

type section []sentence

// sections cuts the spec at headings, or else after code, so that a comment stays with its
// declaration. Parts with no normative sentence and no code, such as a rationale, are left out.
func (s *spec) sections() (sections []section) {
	start, size, matters := 0, 0, false
	for i, this := range s.sentences {
		size, matters = size+len(this.text), matters || this.level != "" || this.isCode
		if rest := s.sentences[i+1:]; len(rest) == 0 || size > sectionBytes*3/2 ||
			size > sectionBytes/2 && rest[0].isHeading || size > sectionBytes && this.isCode && !rest[0].isCode {
			if matters {
				sections = append(sections, s.sentences[start:i+1])
			}
			start, size, matters = i+1, 0, false
		}
	}
	return sections
}

func (s section) has(number int) bool { return number >= s[0].number && number <= s[len(s)-1].number }

func (s section) String() string {
	var text strings.Builder
	for _, sentence := range s {
		mark := ""
		if sentence.level != "" {
			mark = "!"
		}
		fmt.Fprintf(&text, "[%d%s] %s\n", sentence.number, mark, sentence.text)
	}
	return text.String()
}

// outline is what bears on a standard's interface.
func (s *spec) outline() string {
	var text strings.Builder
	for _, sentence := range s.sentences {
		lower := strings.ToLower(sentence.text)
		if text.Len() < 4*sectionBytes && (sentence.isCode || sentence.isHeading || strings.Contains(lower, "optional") ||
			strings.Contains(lower, "requires:") || sentence.level != "" && strings.Contains(lower, "implement")) {
			text.WriteString(sentence.text + "\n")
		}
	}
	return text.String()
}

// declaration returns the first declaration of a name in the spec's code, or "" if there is none or
// the name is overloaded.
func (s *spec) declaration(name string) string {
	var code strings.Builder
	for _, sentence := range s.sentences {
		if sentence.isCode {
			code.WriteString(sentence.text + " ")
		}
	}
	pattern := regexp.MustCompile(`\b(?:function|event) ` + name + ` ?(\([^)]*\))(?: ?(?:external|public|payable|view|pure|constant|returns ?\([^)]*\)))*`)
	matches := pattern.FindAllStringSubmatch(code.String(), -1)
	overload := func(match []string) bool { return strings.Count(match[1], ",") != strings.Count(matches[0][1], ",") }
	if matches == nil || slices.ContainsFunc(matches, overload) {
		return ""
	}
	return matches[0][0]
}
