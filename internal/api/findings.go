package api

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"symexplainer/internal/store"
	"symexplainer/pkg/report"
	"symexplainer/pkg/report/render"
	"symexplainer/pkg/verify/foundry"
)

const (
	csvType  = "text/csv; charset=utf-8"
	textType = "text/plain; charset=utf-8"
)

func (a *API) findingRoutes() []route {
	return []route{
		newRoute(http.MethodGet, "/v1/findings", store.Read, "List findings, the newest first",
			func(c *call, query findingsQuery, _ none) (*store.Page[store.Finding], error) {
				return a.Store.Findings(c, c.caller.ID, query.FindingFilter, query.Window)
			}),
		newRoute(http.MethodGet, "/v1/findings/counts", store.Read, "Count findings by rule and day",
			func(c *call, query countsQuery, _ none) (list[store.Count], error) {
				counts, err := a.Store.CountFindings(c, c.caller.ID, query.FindingFilter, slices.Contains(query.By, "rule"), slices.Contains(query.By, "day"))
				return listOf(counts), err
			}),
		newRoute(http.MethodGet, "/v1/findings/export", store.Read, "Stream all the findings that match", a.export).
			giving(csvType, render.JSONLines.MediaType()),
		newRoute(http.MethodGet, "/v1/findings/{id}", store.Read, "Get a finding with its proof and its triage history",
			func(c *call, _, _ none) (*store.FindingDetail, error) { return a.Store.Finding(c, c.caller.ID, c.id) }),
		newRoute(http.MethodGet, "/v1/findings/{id}/test", store.Read, "Download a finding's Foundry test", a.getTest).giving(textType),
		newRoute(http.MethodPost, "/v1/findings/{id}/triage", store.Write, "Triage a finding, for the organisation alone",
			func(c *call, _ none, body triageBody) (*store.FindingDetail, error) {
				if err := a.Store.Triage(c, c.caller, c.id, body.State, body.Comment); err != nil {
					return nil, err
				}
				return a.Store.Finding(c, c.caller.ID, c.id)
			}),
	}
}

type findingsQuery struct {
	store.FindingFilter
	store.Window
}

type countsQuery struct {
	store.FindingFilter
	By []string `query:"by" default:"rule,day" enum:"rule,day" doc:"What to group by. Days are in UTC."`
}

type exportQuery struct {
	store.FindingFilter
	Format string `query:"format" default:"csv" enum:"csv,jsonl"`
}

type triageBody struct {
	State   string `json:"state" enum:"open,confirmed,accepted,false-positive,fixed"`
	Comment string `json:"comment,omitempty" max:"10000"`
}

func (a *API) getTest(c *call, _, _ none) (download, error) {
	found, err := a.Store.Finding(c, c.caller.ID, c.id)
	if err != nil {
		return download{}, err
	}
	if found.Source != store.FromScan {
		return download{}, refusal(http.StatusNotFound, "no-proof", "only a proved finding has a test")
	}
	var contract report.Contract
	var finding report.Finding
	if err := errors.Join(json.Unmarshal(found.InContract, &contract), json.Unmarshal(found.Detail, &finding)); err != nil {
		return download{}, err
	}
	test, err := foundry.NewTest(&contract, &finding)
	if err != nil {
		return download{}, refusal(http.StatusNotFound, "no-proof", "%v", err)
	}
	return textDownload(textType, test.FileName, test.Source), nil
}

func (a *API) export(c *call, query exportQuery, _ none) (download, error) {
	each := func(write func(store.Finding) error) error {
		return a.Store.EachFinding(c, c.caller.ID, query.FindingFilter, write)
	}
	if query.Format == "jsonl" {
		return download{mediaType: render.JSONLines.MediaType(), fileName: "findings.jsonl", write: func(w io.Writer) error {
			lines := bufio.NewWriter(w)
			if err := each(func(finding store.Finding) error { return render.Value(lines, finding) }); err != nil {
				return err
			}
			return lines.Flush()
		}}, nil
	}
	return download{mediaType: csvType, fileName: "findings.csv", write: func(w io.Writer) error {
		table := csv.NewWriter(w)
		if err := table.Write(strings.Fields(csvHeader)); err != nil {
			return err
		}
		if err := each(func(finding store.Finding) error { return table.Write(csvRow(finding)) }); err != nil {
			return err
		}
		table.Flush()
		return table.Error()
	}}, nil
}

const csvHeader = `id created_at source rule severity standard evidence needs title contract functions file line
	traits chain address code_hash triage scan run fingerprint`

func csvRow(f store.Finding) []string {
	var chain, address, run string
	if f.Chain != nil && f.Address != nil {
		chain, address = *f.Chain, *f.Address
	}
	if f.RunID != nil {
		run = f.RunID.String()
	}
	row := []string{f.ID.String(), f.CreatedAt.Format(time.RFC3339), f.Source, f.Rule, f.Severity, f.Standard, f.Evidence, f.Needs,
		f.Title, f.Contract, strings.Join(f.Functions, " "), f.File, strconv.Itoa(f.Line), strings.Join(f.Traits, " "),
		chain, address, f.CodeHash, f.Triage, f.ScanID.String(), run, f.Fingerprint}
	for i, text := range row {
		row[i] = plainCell(text)
	}
	return row
}

// plainCell keeps a spreadsheet from taking text for a formula, also where it splits cells at
// semicolons or tabs.
func plainCell(text string) string {
	var cell strings.Builder
	atStart := true
	for _, r := range render.Printable(text) {
		if atStart && strings.ContainsRune("=+-@", r) {
			cell.WriteByte('\'')
		}
		cell.WriteRune(r)
		atStart = strings.ContainsRune(";\t\n", r) || atStart && (r == ' ' || r == '"')
	}
	return cell.String()
}
