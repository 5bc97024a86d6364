package render

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"symexplainer/pkg/report"
)

// object is a SARIF object. The schema, which the tests check against, gives the shapes.
type object = map[string]any

// sarifWriter writes the results first, so that only the rules and the notices wait for Close.
type sarifWriter struct {
	out     io.Writer
	options Options
	results int
	ruleIDs []string
	rules   []object
	notices []object
	failed  bool
}

const sarifHead = `{
  "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
  "version": "2.1.0",
  "runs": [{
    "columnKind": "unicodeCodePoints",
    "results": [`

func (w *sarifWriter) Write(r *report.Report) error {
	for _, failure := range r.Errors() {
		w.failed = true
		w.notify("error", r.Input+": "+failure.Message, failure.Location)
	}
	if len(r.Contracts) == 0 && len(r.Errors()) == 0 {
		w.notify("warning", r.Input+": "+noToken, nil)
	}
	for _, note := range r.Notes {
		w.notify("note", note, nil)
	}
	for i := range r.Contracts {
		c := viewContract(&r.Contracts[i])
		for _, group := range c.Groups {
			if group.Verdict == report.Undecided {
				w.notify("warning", fmt.Sprintf("%s: %s is undecided for %s: %s",
					c.Name, group.Rule, strings.Join(group.Functions, ", "), group.Reason), &c.Location)
			}
		}
		// Suppressed findings are left out, because GitHub opens an alert for every result.
		for _, finding := range c.Active {
			before := ",\n      "
			if w.results++; w.results == 1 {
				before = sarifHead + "\n      "
			}
			if err := writeJSON(w.out, before, w.result(c, finding), "      ", "  ", ""); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *sarifWriter) Close() error {
	before := "\n    "
	if w.results == 0 {
		before = sarifHead
	}
	driver := object{"name": "SymExplainer", "rules": append([]object{}, w.rules...)}
	if w.options.Version != "" {
		driver["version"] = w.options.Version
	}
	if err := writeJSON(w.out, before+"],\n    \"tool\": ", object{"driver": driver}, "    ", "  ", ""); err != nil {
		return err
	}
	invocation := object{"executionSuccessful": !w.failed, "toolExecutionNotifications": append([]object{}, w.notices...)}
	return writeJSON(w.out, ",\n    \"invocations\": ", []object{invocation}, "    ", "  ", "\n  }]\n}\n")
}

func (w *sarifWriter) notify(level, text string, at *report.Location) {
	notice := object{"level": level, "message": message(text)}
	if at != nil && at.File != "" {
		notice["locations"] = []object{w.location(*at, "")}
	}
	w.notices = append(w.notices, notice)
}

func (w *sarifWriter) result(c *contractView, f *report.Finding) object {
	level, _ := sarifSeverity(f.Severity)
	text := fmt.Sprintf("%s.%s: %s. %s", c.Name, strings.Join(f.Functions, ", "), f.Title, f.Why)
	result := object{
		"ruleId":              f.Rule,
		"ruleIndex":           w.ruleIndex(f),
		"level":               level,
		"partialFingerprints": object{"primaryLocationLineHash": f.ID + ":1"},
		"properties":          object{"contract": c.Name, "functions": f.Functions, "evidence": f.Evidence, "needs": f.Needs},
	}
	at := f.Location
	if f.Location.Dependency && !c.Location.Dependency {
		// A dependency is not in the repository, so an alert there would show no code.
		at = c.Location
		text += " The fault lies in a dependency, at " + place(f.Location) + "."
		result["relatedLocations"] = []object{w.location(f.Location, "the line to change")}
	}
	result["message"], result["locations"] = message(text), []object{w.location(at, "")}
	if f.Proof != nil {
		flow := object{"locations": w.flow(c, f)}
		result["codeFlows"] = []object{{"message": message(evidencePhrase(f)), "threadFlows": []object{flow}}}
	}
	return result
}

func (w *sarifWriter) flow(c *contractView, f *report.Finding) []object {
	var flow []object
	add := func(at report.Location, nesting int, text string) {
		if at.File == "" {
			at = c.Location
		}
		flow = append(flow, object{"location": w.location(at, text), "nestingLevel": nesting, "executionOrder": len(flow)})
	}
	proof := viewProof(c.Name, f.Proof)
	for _, step := range proof.Steps {
		call := strings.TrimSpace(fmt.Sprintf("%s: %s %s", step.Caller, step.Call, step.Result))
		add(step.Location, 0, strings.Join(append([]string{call}, step.Details...), "; "))
	}
	for _, note := range proof.Notes {
		if note.Location != nil {
			add(*note.Location, 1, note.Text)
		}
	}
	add(f.Location, 1, cmp.Or(f.Why, f.Title))
	return flow
}

func (w *sarifWriter) ruleIndex(f *report.Finding) int {
	if i := slices.Index(w.ruleIDs, f.Rule); i >= 0 {
		return i
	}
	const longestDescription = 1000
	level, score := sarifSeverity(f.Severity)
	clause := clauseHead(f.Clause) + ": " + f.Clause.Text
	rule := object{
		"id":                   f.Rule,
		"shortDescription":     message(fmt.Sprintf("%.*s", longestDescription, capitalised(f.Title))),
		"fullDescription":      message(fmt.Sprintf("%.*s", longestDescription, clause)),
		"help":                 message(fmt.Sprintf("%s\n\n%s\n\nRun `symexplainer rules explain %s` for examples.", clause, f.Remedy, f.Rule)),
		"defaultConfiguration": object{"level": level},
		"properties":           object{"tags": []string{"security", "solidity"}, "precision": "very-high", "security-severity": score},
	}
	if link := webLink(f.Clause.Link); link != "" {
		rule["helpUri"] = link
	}
	w.ruleIDs, w.rules = append(w.ruleIDs, f.Rule), append(w.rules, rule)
	return len(w.rules) - 1
}

// sarifSeverity returns the level, and the score by which GitHub ranks an alert.
func sarifSeverity(severity report.Severity) (level, score string) {
	switch severity {
	case report.High:
		return "error", "8.0"
	case report.Medium:
		return "warning", "5.5"
	default:
		return "note", "2.5"
	}
}

func (w *sarifWriter) location(at report.Location, text string) object {
	physical := object{"artifactLocation": object{"uri": w.uri(at.File)}}
	if at.Line > 0 {
		region := object{"startLine": at.Line, "startColumn": max(1, at.Column)}
		if at.EndLine > 0 {
			region["endLine"], region["endColumn"] = at.EndLine, max(1, at.EndColumn)
		}
		physical["region"] = region
	}
	location := object{"physicalLocation": physical}
	if text != "" {
		location["message"] = message(text)
	}
	return location
}

func (w *sarifWriter) uri(file string) string {
	if relative, err := filepath.Rel(w.options.BaseDir, file); err == nil && filepath.IsAbs(file) && filepath.IsLocal(relative) {
		file = relative
	}
	uri := url.URL{Path: filepath.ToSlash(file)}
	if filepath.IsAbs(file) {
		uri.Scheme = "file"
	}
	return uri.String()
}

// message escapes what SARIF would read as a placeholder or a link.
func message(text string) object {
	for _, escape := range [][2]string{{"{", "{{"}, {"}", "}}"}, {"](", "] ("}} {
		text = strings.ReplaceAll(text, escape[0], escape[1])
	}
	return object{"text": Printable(text)}
}
