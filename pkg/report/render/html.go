package render

import (
	"bufio"
	_ "embed" // For the templates and the style sheet.
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"symexplainer/pkg/report"
)

// Stylesheet styles what [Fragment] returns. It touches nothing outside the class "report", and
// follows the reader's light or dark scheme.
//
//go:embed report.css
var Stylesheet string

//go:embed report.html
var templateText string

// Fragment returns a report as HTML for a page that has [Stylesheet]. It holds no script and no
// inline style, so it suits a strict content security policy.
func Fragment(r *report.Report) (template.HTML, error) {
	var out strings.Builder
	err := templates().ExecuteTemplate(&out, "report", r)
	return template.HTML(out.String()), err
}

type htmlWriter struct {
	out     io.Writer
	options Options
	tally   report.Tally
}

func (w *htmlWriter) Write(r *report.Report) error {
	if w.tally.Add(r); w.tally.Inputs == 1 {
		if err := w.execute("open", r.Input); err != nil {
			return err
		}
	}
	return w.execute("report", r)
}

func (w *htmlWriter) Close() error {
	if w.tally.Inputs == 0 {
		if err := w.execute("open", ""); err != nil {
			return err
		}
	}
	return w.execute("close", struct {
		Tally   *report.Tally
		Version string
	}{&w.tally, w.options.Version})
}

func (w *htmlWriter) execute(name string, data any) error {
	buffered := bufio.NewWriter(w.out)
	if err := templates().ExecuteTemplate(buffered, name, data); err != nil {
		return err
	}
	return buffered.Flush()
}

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"stylesheet":  func() template.CSS { return template.CSS(Stylesheet) },
		"text":        oneLine,
		"phrases":     phrases,
		"join":        strings.Join,
		"count":       count,
		"capitalised": capitalised,
		"contract":    func(c report.Contract) *contractView { return viewContract(&c) },
		"proof":       viewProof,
		"diff":        viewDiff,
		"grid":        viewGrid,
		"excerpt": func(excerpt *report.Excerpt, at report.Location) []highlightedLine {
			return highlight(viewExcerpt(excerpt, at))
		},
		"findingOpinion": func(opinion *report.Opinion) []string {
			label, text := findingOpinion(opinion)
			return []string{label, text}
		},
		"noToken":         func() string { return noToken },
		"unproven":        func() string { return unproven },
		"place":           place,
		"webLink":         webLink,
		"standards":       standardTitles,
		"summary":         summary,
		"mood":            mood,
		"findingsSummary": findingsSummary,
		"checksSummary":   checksSummary,
		"clauseHead":      clauseHead,
		"traitPlace":      traitPlace,
		"evidence":        evidencePhrase,
		"inherited":       inheritedPhrase,
		"note":            notePhrase,
		"opinion":         opinionPhrase,
		"suppression":     suppressionPhrase,
		"model":           modelPhrase,
		"fixStatus":       fixStatus,
	}).Parse(templateText))
})

// gridRow is one rule against each function that it covers.
type gridRow struct {
	Rule  string
	Cells []report.Check
}

func viewGrid(checks []report.Check) []gridRow {
	var rows []gridRow
	for _, check := range checks {
		i := slices.IndexFunc(rows, func(row gridRow) bool { return row.Rule == check.Rule })
		if i < 0 {
			i, rows = len(rows), append(rows, gridRow{Rule: check.Rule})
		}
		rows[i].Cells = append(rows[i].Cells, check)
	}
	return rows
}
