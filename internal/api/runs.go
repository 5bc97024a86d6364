package api

import (
	"net/http"

	"symexplainer/internal/store"
)

func (a *API) runRoutes() []route {
	return []route{
		newRoute(http.MethodGet, "/v1/runs", store.Read, "List the runs that scan new tokens",
			func(c *call, filter store.RunFilter, _ none) (*store.Page[store.Run], error) {
				return a.Store.Runs(c, filter)
			}),
		newRoute(http.MethodGet, "/v1/runs/{id}", store.Read, "Get a run with its summary",
			func(c *call, _, _ none) (*store.Run, error) { return a.Store.Run(c, c.id) }),
		newRoute(http.MethodPost, "/v1/runs", store.Admin, "Start a run or a backfill; for the operator's organisation only", a.postRun).
			answering(http.StatusAccepted),
		newRoute(http.MethodGet, "/v1/chains", store.Read, "List the configured chains", a.listChains),
		newRoute(http.MethodGet, "/v1/rules", store.Read, "List the rules and traits", a.listRules),
	}
}

type runBody struct {
	Chain chainName `json:"chain"`
	From  int       `json:"from,omitempty" min:"0" doc:"The first block of a backfill, or without a node Sourcify's first match id."`
	To    int       `json:"to,omitempty" min:"0" doc:"The last one. Without it a backfill goes on to the present."`
}

func (a *API) postRun(c *call, _ none, body runBody) (*store.Run, error) {
	if !c.caller.Operator {
		return nil, refusal(http.StatusForbidden, "forbidden", "only the operator's organisation can start a run")
	}
	if body.To > 0 && (body.From == 0 || body.From > body.To) {
		return nil, badRequest(`a backfill needs a "from" between 1 and "to"`)
	}
	run, err := a.Queue.StartRun(c, string(body.Chain), uint64(body.From), uint64(body.To))
	if err == nil {
		c.writer.Header().Set("Location", "/v1/runs/"+run.ID.String())
	}
	return run, err
}

type chainInfo struct {
	Name    string `json:"name"`
	ID      uint64 `json:"id"`
	Nightly bool   `json:"nightly"`
}

func (a *API) listChains(*call, none, none) (list[chainInfo], error) {
	var chains []chainInfo
	for _, client := range a.Queue.Chains.Clients() {
		chains = append(chains, chainInfo{Name: client.Name(), ID: client.ID(), Nightly: client.Nightly()})
	}
	return listOf(chains), nil
}

type ruleInfo struct {
	ID       string `json:"id"`
	Standard string `json:"standard"`
	// Trait is true for something legal, which has no severity or level.
	Trait    bool   `json:"trait"`
	Severity string `json:"severity,omitempty"`
	Level    string `json:"level,omitempty"`
	Title    string `json:"title"`
	Clause   string `json:"clause,omitempty"`
	Link     string `json:"link,omitempty"`
	Remedy   string `json:"remedy,omitempty"`
}

func (a *API) listRules(*call, none, none) (list[ruleInfo], error) {
	var rules []ruleInfo
	for _, pack := range a.Packs {
		for _, rule := range pack.Rules {
			rules = append(rules, ruleInfo{ID: rule.ID, Standard: pack.ID, Severity: rule.Severity, Level: rule.Level,
				Title: rule.Title, Clause: rule.Clause, Link: rule.Link, Remedy: rule.Remedy})
		}
		for _, trait := range pack.Traits {
			rules = append(rules, ruleInfo{ID: trait.ID, Standard: pack.ID, Trait: true, Title: trait.Title})
		}
	}
	return listOf(rules), nil
}
