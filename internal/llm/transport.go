package llm

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
)

const (
	maxReplyBytes = 4 << 20
	// costHeader carries the cost that a server states in its body, which go-openai drops.
	costHeader = "Symexplainer-Cost"
)

// transport does what go-openai has no field for: extra members in a request, and a cost or an
// error inside a reply with status 200.
type transport struct {
	extra map[string]json.RawMessage
}

func (t *transport) Do(request *http.Request) (*http.Response, error) {
	if err := t.addExtra(request); err != nil {
		return nil, err
	}
	// A redirect would send the source to a place that the user did not name.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxReplyBytes))
	if err != nil {
		return nil, fmt.Errorf("reading the reply: %w", err)
	}
	if response.StatusCode/100 == 3 {
		return nil, fmt.Errorf("HTTP %d, a redirect, which is not followed", response.StatusCode)
	}
	response.Body = io.NopCloser(bytes.NewReader(body))

	var inside struct {
		Error any
		Usage struct{ Cost json.Number }
	}
	_ = json.Unmarshal(body, &inside) // go-openai reports a body that is not JSON.
	response.Header.Set(costHeader, inside.Usage.Cost.String())
	if response.StatusCode == http.StatusOK && inside.Error != nil {
		response.StatusCode = http.StatusBadGateway
		details, _ := inside.Error.(map[string]any)
		if code, _ := details["code"].(float64); code >= 400 && code < 600 {
			response.StatusCode = int(code)
		}
	}
	return response, nil
}

func (t *transport) addExtra(request *http.Request) error {
	if len(t.extra) == 0 {
		return nil
	}
	var members map[string]json.RawMessage
	if err := json.NewDecoder(request.Body).Decode(&members); err != nil {
		return err
	}
	maps.Copy(members, t.extra)
	body, err := json.Marshal(members)
	request.Body, request.GetBody, request.ContentLength = io.NopCloser(bytes.NewReader(body)), nil, int64(len(body))
	return err
}
