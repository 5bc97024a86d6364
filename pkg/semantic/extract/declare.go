package extract

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"symexplainer/internal/llm"
	"symexplainer/kb"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/abi"
)

type declarations struct {
	Extends  []string `json:"extends"`
	Required []string `json:"required"`
	Optional []string `json:"optional"`
	Hooks    []string `json:"hooks"`
}

// declare writes the pack's header and its interface rules.
func (e *extractor) declare(ctx context.Context) error {
	var bases []string
	for _, pack := range e.Known {
		// A pack of this very standard would give the answers away.
		if len(pack.Decls) > 0 && !buildsOn(pack, e.ID) && !buildsOn(pack, e.spec.id) {
			bases = append(bases, pack.ID)
		}
	}
	prompt := fmt.Sprintf("Known standards: %s\n%s", strings.Join(bases, ", "), llm.Fence("standard", e.spec.outline()))
	question := llm.Question{Name: "declarations", System: kb.Prompt("extract-declarations"), Turns: []string{prompt}, Choices: map[string][]string{"extends": bases}}
	_, err := llm.Ask(ctx, e.job, question, func(d *declarations) error {
		if i := slices.IndexFunc(d.Extends, func(id string) bool { return !slices.Contains(bases, id) }); i >= 0 {
			return fmt.Errorf("%.40q is not a known standard", d.Extends[i])
		}
		if err := e.writeHeader(d); err != nil {
			return err
		}
		pack, err := semantic.Parse(e.ID, e.header+e.interfaceRules, e.Known)
		if err == nil {
			e.base = pack
			_, err = e.holdsOnReferences(ctx, pack)
		}
		return err
	})
	return err
}

func (e *extractor) writeHeader(d *declarations) error {
	var decls [3][]*semantic.Decl
	for i, texts := range [][]string{d.Required, d.Optional, d.Hooks} {
		for _, text := range texts {
			decl, err := e.parseDecl(text)
			if err != nil {
				return fmt.Errorf("%.200q: %w", text, err)
			}
			if i == 2 {
				decl.Kind = semantic.Hook
			}
			if !slices.ContainsFunc(slices.Concat(decls[:]...), func(d *semantic.Decl) bool { return d.Signature() == decl.Signature() }) {
				decls[i] = append(decls[i], decl)
			}
		}
	}
	required, optional := decls[0], decls[1]
	if !slices.ContainsFunc(required, func(d *semantic.Decl) bool { return d.Kind == semantic.Function }) {
		return errors.New("no function is required")
	}

	e.header = fmt.Sprintf("standard %s %s\n", e.ID, semantic.Quote(e.spec.title))
	if e.spec.link != "" {
		e.header += "  link " + semantic.Quote(e.spec.link) + "\n"
	}
	e.header += "  made " + semantic.Quote(e.made()) + "\n"
	if len(d.Extends) > 0 {
		e.header += "  extends " + strings.Join(d.Extends, ", ") + "\n"
	}
	// Two thirds, so that a token which lacks a function is still judged.
	e.header += fmt.Sprintf("  offers %d of %s\n", (2*len(required)+2)/3, signatures(required))
	for _, pack := range e.Known {
		if pack.ID == e.spec.id && len(pack.Unless) > 0 {
			e.header += "  unless " + strings.Join(pack.Unless, ", ") + "\n"
		}
	}
	e.header += "\n" + declare(slices.Concat(decls[:]...))
	e.interfaceRules = e.interfaceRule("interface medium", "a required function or event is missing or differs from the standard", "", required)
	if len(optional) > 0 {
		e.interfaceRules += e.interfaceRule("optional-interface low", "an optional function or event differs from the standard", "if present ", optional)
	}
	return nil
}

// parseDecl takes Solidity's form too, or a bare name for what the spec's code declares. It takes
// only a name that the spec has.
func (e *extractor) parseDecl(text string) (*semantic.Decl, error) {
	if name := regexp.MustCompile(`^(\w+)\s*(\(|$)`).FindStringSubmatch(text); name != nil {
		if text = e.spec.declaration(name[1]); text == "" {
			return nil, errors.New(`write it in full, starting with "function" or "event"`)
		}
	}
	text = regexp.MustCompile(`\b(external|public|payable|nonpayable|memory|calldata|virtual)\b|;`).ReplaceAllString(text, "")
	text = regexp.MustCompile(`\b(pure|constant)\b`).ReplaceAllString(text, "view")
	pack, err := semantic.Parse("", `standard x "" `+text, nil)
	if located, ok := errors.AsType[*semantic.Error](err); ok {
		return nil, errors.New(located.Message)
	}
	if len(pack.Decls) != 1 {
		return nil, errors.New("it is not one declaration")
	}
	if !regexp.MustCompile(`\b` + pack.Decls[0].Name + `\b`).MatchString(e.Spec) {
		return nil, errors.New("the standard has no such name")
	}
	return pack.Decls[0], nil
}

func (e *extractor) interfaceRule(heading, title, condition string, decls []*semantic.Decl) string {
	quote := ""
	if i := slices.IndexFunc(e.spec.sentences, func(s sentence) bool { return s.isCode && strings.Contains(s.text, decls[0].Name) }); i >= 0 {
		quote = "  quote " + semantic.Quote(e.spec.sentences[i].text) + "\n"
	}
	return fmt.Sprintf(`
rule %s/%s must
  title %q
  clause "Functions and events have the parameter types, return types and indexed fields that the standard gives."
%s  declares %s%s
  remedy "Declare it exactly as the standard does, public or external."
  fix declaration
`, e.ID, heading, title, quote, condition, signatures(decls))
}

func signatures(decls []*semantic.Decl) string {
	texts := make([]string, len(decls))
	for i, decl := range decls {
		texts[i] = decl.Signature()
	}
	return strings.Join(texts, ", ")
}

// declare writes declarations in the rule language.
func declare(decls []*semantic.Decl) (text string) {
	keywords := map[semantic.DeclKind]string{semantic.Function: "function", semantic.Event: "event", semantic.Hook: "hook"}
	for _, decl := range decls {
		text += keywords[decl.Kind] + " " + decl.Name + abi.Declaration(decl.Params)
		if decl.View {
			text += " view"
		}
		if len(decl.Returns) > 0 {
			text += " returns " + abi.Declaration(decl.Returns)
		}
		text += "\n"
	}
	return text
}

// buildsOn reports whether a pack is a standard's, or extends it.
func buildsOn(pack *semantic.Pack, id string) bool {
	return pack.ID == id || slices.ContainsFunc(pack.Extends, func(base *semantic.Pack) bool { return buildsOn(base, id) })
}
