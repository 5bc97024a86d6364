package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"symexplainer/internal/analysis"
	"symexplainer/internal/jobs"
	"symexplainer/internal/review"
	"symexplainer/internal/store"
	"symexplainer/pkg/report"
	"symexplainer/pkg/report/render"
	"symexplainer/pkg/semantic"
)

const defaultName = "upload.sol"

func (a *API) scanRoutes() []route {
	var reportTypes []string
	for _, format := range render.Formats {
		reportTypes = append(reportTypes, format.MediaType())
	}
	return []route{
		newRoute(http.MethodPost, "/v1/scans", store.Write, "Scan a source, a project or an address", a.postScan).
			answering(http.StatusCreated, http.StatusAccepted),
		newRoute(http.MethodPost, "/v1/reviews", store.Write, "Have the model review a source, a project or an address",
			func(c *call, query reviewQuery, _ upload) (*store.Scan, error) {
				return a.submit(c, query.submitQuery, jobs.Submission{Review: &query.ReviewOptions})
			}).answering(http.StatusCreated, http.StatusAccepted),
		newRoute(http.MethodGet, "/v1/scans", store.Read, "List scans and reviews, without their reports",
			func(c *call, filter store.ScanFilter, _ none) (*store.Page[store.Scan], error) {
				return a.Store.Scans(c, c.caller.ID, filter)
			}),
		newRoute(http.MethodGet, "/v1/scans/{id}", store.Read, "Get a scan or a review with its report", a.getScan),
		newRoute(http.MethodDelete, "/v1/scans/{id}", store.Write, "Delete one of the organisation's scans or reviews", a.deleteScan).
			answering(http.StatusNoContent),
		newRoute(http.MethodGet, "/v1/scans/{id}/report", store.Read, "Get a report in any format", a.getReport).giving(reportTypes...),
		newRoute(http.MethodGet, "/v1/contracts", store.Read, "List the tokens that were judged",
			func(c *call, filter store.ContractFilter, _ none) (*store.Page[store.Contract], error) {
				return a.Store.Contracts(c, c.caller.ID, filter)
			}),
	}
}

type submitQuery struct {
	Wait  time.Duration `query:"wait" default:"30s" doc:"How long to wait for the result, at most 5m."`
	Name  string        `query:"name" max:"200" doc:"What to call an upload. Triage carries over between uploads of one name."`
	Fresh bool          `query:"fresh" doc:"Do the work again, even if the organisation has sent the same upload before."`
}

type scanQuery struct {
	submitQuery
	analysis.Options
}

type reviewQuery struct {
	submitQuery
	analysis.ReviewOptions
}

type sourceBody struct {
	Source string `json:"source"`
	Name   string `json:"name,omitempty" max:"200"`
}

type addressBody struct {
	Chain   chainName `json:"chain"`
	Address string    `json:"address"`
}

// chainName is a chain's name, or its id as a string or a number.
type chainName string

// UnmarshalJSON takes either.
func (n *chainName) UnmarshalJSON(data []byte) error {
	*n = chainName(gjson.ParseBytes(data).String())
	return nil
}

func (a *API) postScan(c *call, query scanQuery, _ upload) (*store.Scan, error) {
	for _, standard := range query.Standards {
		if !slices.ContainsFunc(a.Packs, func(pack *semantic.Pack) bool { return pack.ID == standard }) {
			return nil, badRequest("there is no standard %.40q; /v1/rules lists them", standard)
		}
	}
	return a.submit(c, query.submitQuery, jobs.Submission{Options: query.Options})
}

func (a *API) submit(c *call, query submitQuery, submission jobs.Submission) (*store.Scan, error) {
	submission.Name, submission.Fresh = cmp.Or(query.Name, defaultName), query.Fresh
	scan, err := a.accept(c, submission)
	if err != nil {
		return nil, err
	}
	c.writer.Header().Set("Location", "/v1/scans/"+scan.ID.String())
	if scan.FinishedAt == nil && query.Wait > 0 {
		// The scan is stored whatever happens to the wait, so the client must get its id.
		if later, err := a.Watcher.Await(c, c.caller.ID, scan.ID, query.Wait); err == nil {
			scan = later
		}
	}
	if scan.Error != nil {
		return nil, scanFailure(scan)
	}
	if scan.FinishedAt == nil {
		c.status = http.StatusAccepted
	}
	return scan, nil
}

func (a *API) accept(c *call, submission jobs.Submission) (*store.Scan, error) {
	uploads := a.quotaOf(c.caller.ID).uploads
	select {
	case uploads <- struct{}{}:
		defer func() { <-uploads }()
	case <-c.Done():
		return nil, c.Err()
	}
	if strings.HasPrefix(c.request.Header.Get("Content-Type"), "multipart/") {
		return nil, refusal(http.StatusUnsupportedMediaType, "bad-request", "send the file itself as the body, as curl --data-binary @FILE does")
	}
	body, err := c.readBody(a.Limits.BodyMiB << 20)
	if err != nil {
		return nil, err
	}
	if err := readSubmission(body, &submission); err != nil {
		return nil, err
	}
	return a.Queue.Submit(c, c.caller.Organisation, submission)
}

// readSubmission takes the two JSON forms that are the service's own. Any other body is for the
// analysis to make sense of, whatever its Content-Type says.
func readSubmission(body []byte, submission *jobs.Submission) error {
	text := bytes.TrimSpace(withoutMark(body))
	has := func(field string) bool {
		return bytes.HasPrefix(text, []byte("{")) && gjson.GetBytes(text, field).Exists()
	}
	switch {
	case has("sources"):
		submission.Source = body
	case has("source"):
		var form sourceBody
		if err := cmp.Or(decodeStrictly(text, &form), checkFields(&form)); err != nil {
			return err
		}
		submission.Source, submission.Name = []byte(form.Source), cmp.Or(form.Name, submission.Name)
	case has("address") || has("chain"):
		var form addressBody
		if err := decodeStrictly(text, &form); err != nil {
			return err
		}
		if form.Chain == "" || form.Address == "" {
			return badRequest(`a scan by address needs both "chain" and "address"`)
		}
		submission.Chain, submission.Address = string(form.Chain), form.Address
	default:
		submission.Source = body
	}
	return nil
}

type waitQuery struct {
	Wait time.Duration `query:"wait" doc:"How long to wait for the scan to end, at most 5m."`
}

func (a *API) getScan(c *call, query waitQuery, _ none) (*store.Scan, error) {
	return a.Watcher.Await(c, c.caller.ID, c.id, query.Wait)
}

func (a *API) deleteScan(c *call, _, _ none) (none, error) {
	err := a.Store.DeleteScan(c, c.caller.ID, c.id)
	if errors.Is(err, store.ErrNotFound) {
		if _, err := a.Store.Scan(c, store.Public, c.id); err == nil {
			return none{}, refusal(http.StatusForbidden, "forbidden", "a chain contract's scan is shared, so no organisation can delete it")
		}
	}
	return none{}, err
}

type reportQuery struct {
	Format string `query:"format" default:"json" enum:"text,json,jsonl,sarif,markdown,html,fragment" doc:"fragment is HTML for a page that has /report.css."`
}

func (a *API) getReport(c *call, query reportQuery, _ none) (download, error) {
	scan, err := a.Store.Scan(c, c.caller.ID, c.id)
	if err != nil {
		return download{}, err
	}
	if scan.FinishedAt == nil {
		return download{}, refusal(http.StatusConflict, "unfinished", "the %s is still %s", scan.Kind, scan.Status)
	}
	if scan.Kind == store.KindReview && scan.Error == nil {
		return reviewDownload(scan, render.Format(query.Format))
	}
	var scanned *report.Report
	if err := json.Unmarshal(scan.Report, &scanned); err != nil {
		return download{}, err
	}
	if query.Format == "fragment" {
		fragment, err := render.Fragment(scanned)
		return textDownload(render.HTML.MediaType(), "", string(fragment)), err
	}
	format := render.Format(query.Format)
	return download{mediaType: format.MediaType(), write: func(w io.Writer) error {
		return render.One(format, w, scanned, render.Options{Version: a.Version})
	}}, nil
}

func reviewDownload(scan *store.Scan, format render.Format) (download, error) {
	var reviewed review.Result
	if err := json.Unmarshal(scan.Report, &reviewed); err != nil {
		return download{}, err
	}
	switch format {
	case render.Text:
		return textDownload(format.MediaType(), "", reviewed.Text()), nil
	case render.JSON, render.JSONLines:
		return download{mediaType: format.MediaType(), write: func(w io.Writer) error { return render.Value(w, reviewed) }}, nil
	}
	return download{}, badRequest("a review comes as text, json or jsonl")
}

func textDownload(mediaType, fileName, text string) download {
	return download{mediaType: mediaType, fileName: fileName, write: func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}}
}
