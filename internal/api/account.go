package api

import (
	"net/http"

	"symexplainer/internal/store"
)

func (a *API) accountRoutes() []route {
	return []route{
		newRoute(http.MethodGet, "/v1/organisation", store.Read, "Get the key's organisation and role",
			func(c *call, _, _ none) (account, error) { return account{*c.caller, a.Queue.Model.Name}, nil }),
		newRoute(http.MethodPatch, "/v1/organisation", store.Admin, "Let the organisation's source go to the model, or stop that",
			func(c *call, _ none, body organisationBody) (changed account, err error) {
				if body.ModelOptIn != nil {
					c.caller.ModelOptIn, err = *body.ModelOptIn, a.Store.SetModelOptIn(c, c.caller.ID, *body.ModelOptIn)
				}
				return account{*c.caller, a.Queue.Model.Name}, err
			}),
		newRoute(http.MethodGet, "/v1/keys", store.Admin, "List the organisation's keys",
			func(c *call, _, _ none) (list[store.Key], error) {
				keys, err := a.Store.Keys(c, c.caller.Name)
				return listOf(keys), err
			}),
		newRoute(http.MethodPost, "/v1/keys", store.Admin, "Make a key, whose secret is shown only now",
			func(c *call, _ none, body keyBody) (*store.Key, error) {
				return a.Store.CreateKey(c, c.caller.ID, body.Name, body.Role)
			}).answering(http.StatusCreated),
		newRoute(http.MethodDelete, "/v1/keys/{id}", store.Admin, "Revoke a key",
			func(c *call, _, _ none) (none, error) { return none{}, a.Store.RevokeKey(c, c.caller.Name, c.id) }).
			answering(http.StatusNoContent),
	}
}

type account struct {
	store.Caller
	Model string `json:"model,omitempty" doc:"The service's language model, if it has one."`
}

type organisationBody struct {
	ModelOptIn *bool `json:"model_opt_in,omitempty"`
}

type keyBody struct {
	Role store.Role `json:"role" enum:"read,write,admin"`
	Name string     `json:"name,omitempty" max:"200" doc:"Who holds the key. Triage histories show it."`
}
