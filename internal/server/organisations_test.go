package server_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// operations returns each "METHOD /v1/..." of the OpenAPI document, so that no route escapes a test.
func (s *service) operations() (operations []string) {
	for path, methods := range s.document.Get("paths").Map() {
		for method := range methods.Map() {
			if strings.HasPrefix(path, "/v1/") {
				operations = append(operations, strings.ToUpper(method)+" "+path)
			}
		}
	}
	return slices.Sorted(slices.Values(operations))
}

func TestOneOrganisationCannotReadChangeOrDetectAnother(t *testing.T) {
	t.Parallel()
	s := serve(t)
	ours, theirs := s.client("ours", "admin"), s.client("theirs", "admin")
	bodies := map[string]string{
		"POST /v1/scans": coin, "POST /v1/findings/{id}/triage": `{"state": "false-positive"}`, "POST /v1/keys": `{"role": "admin"}`,
		"PATCH /v1/organisation": `{"model_opt_in": true}`, "POST /v1/runs": `{"chain": "nowhere"}`, "POST /v1/reviews": coin,
	}
	everything := func(c client) map[string]string {
		seen := map[string]string{}
		for _, operation := range s.operations() {
			if path, ok := strings.CutPrefix(operation, "GET "); ok && !strings.Contains(path, "{id}") {
				seen[path] = c.get("%s", path).body
			}
		}
		return seen
	}
	before := everything(theirs)

	scan := ours.scan("", coin)
	finding := ours.get("/v1/findings").text("items.0.id")
	ours.expect(200, "POST", "/v1/findings/"+finding+"/triage", `{"state": "confirmed", "comment": "ours alone"}`)
	ids := []string{scan.text("id"), finding, ours.get("/v1/keys").text("items.0.id"), ours.get("/v1/contracts").text("items.0.id")}
	ourView := everything(ours)
	require.Equal(t, before, everything(theirs))

	for _, list := range []string{"findings", "findings/counts", "findings/export", "contracts", "scans"} {
		for _, filter := range []string{"code_hash=" + scan.text("code_hash"), "scan=" + ids[0], "text=coin", "triage=confirmed"} {
			target := "/v1/" + list + "?" + filter
			if got := theirs.do("GET", target, ""); got.status == 200 {
				assert.Equal(t, before["/v1/"+list], got.body, target)
				assert.NotEqual(t, got.body, ours.get("%s", target).body, target)
			}
		}
	}
	for _, operation := range s.operations() {
		method, path, _ := strings.Cut(operation, " ")
		if !strings.Contains(path, "{id}") {
			continue
		}
		unknown := theirs.expect(404, method, strings.Replace(path, "{id}", uuid.NewString(), 1), bodies[operation])
		for _, id := range ids {
			assert.Equal(t, unknown.body, theirs.expect(404, method, strings.Replace(path, "{id}", id, 1), bodies[operation]).body)
		}
	}

	// The same source is news to the other organisation: nothing is reused, and no triage shows.
	copied := theirs.expect(202, "POST", "/v1/scans?wait=0", coin)
	require.Equal(t, "queued", copied.text("status"))
	theirs.get("/v1/scans/%s?wait=3m", copied.text("id"))
	require.Equal(t, []string{"open", "open"}, theirs.get("/v1/findings").texts("items.#.triage"))
	theirs.expect(200, "POST", "/v1/findings/"+theirs.get("/v1/findings").text("items.0.id")+"/triage", `{"state": "fixed"}`)
	for _, operation := range slices.Sorted(maps.Keys(bodies)) {
		if method, path, _ := strings.Cut(operation, " "); !strings.Contains(path, "{id}") {
			theirs.do(method, path, bodies[operation])
		}
	}
	theirs.expect(204, "DELETE", "/v1/scans/"+copied.text("id"), "")
	require.Equal(t, ourView, everything(ours))
	require.NotRegexp(t, "ours|theirs|"+strings.Join(ids, "|"), s.admin.get("/metrics").body)
	require.Empty(t, s.admin.get("/v1/scans").texts("items"), "the operator's key is no master key")

	for _, operation := range s.operations() {
		_, known := bodies[operation]
		assert.True(t, known || strings.HasPrefix(operation, "GET") || strings.Contains(operation, "{id}"), "this test lacks %s", operation)
	}
}

func TestKeysRolesAndLimits(t *testing.T) {
	t.Parallel()
	s := serve(t, "--jobs", "0", "--max-queued", "2", "--max-rate", "20")
	admin, writer, reader := s.client("ours", "admin"), s.client("writers", "write"), s.client("readers", "read")
	made := admin.expect(201, "POST", "/v1/keys", `{"role": "admin", "name": "short-lived"}`)
	revoked, revokedByCommand := client{s, made.text("secret")}, s.client("ours", "admin")
	require.NotContains(t, revoked.get("/v1/keys").body, "sx_")
	admin.expect(204, "DELETE", "/v1/keys/"+made.text("id"), "")
	s.command("keys", "revoke", revokedByCommand.get("/v1/organisation").text("key_id"))

	for _, operation := range s.operations() {
		method, path, _ := strings.Cut(strings.Replace(operation, "{id}", uuid.NewString(), 1), " ")
		for _, stranger := range []client{{s, ""}, {s, "sx_WRONG"}, revoked, revokedByCommand} {
			stranger.expect(401, method, path, "")
		}
		forAdmins := strings.HasPrefix(path, "/v1/keys") || method == "PATCH" || operation == "POST /v1/runs"
		assert.Equal(t, forAdmins || method != "GET", reader.do(method, path, "").status == 403, operation)
		assert.Equal(t, forAdmins, writer.do(method, path+"?unknown=1", "").status == 403, operation)
	}
	admin.expect(403, "POST", "/v1/runs", `{"chain": "nowhere"}`)

	for i := range 2 {
		id := admin.expect(202, "POST", fmt.Sprint("/v1/scans?wait=10ms&name=", i), coin).text("id")
		admin.expect(409, "GET", "/v1/scans/"+id+"/report", "")
	}
	require.Equal(t, "queue-full", admin.expect(429, "POST", "/v1/scans?wait=0", coin).text("code"))
	s.admin.expect(202, "POST", "/v1/scans?wait=0", coin)

	var refused answer
	for refused.status != 429 {
		refused = must(admin.try("GET", "/v1/organisation", ""))
	}
	require.NotEmpty(t, refused.header.Get("Retry-After"))
	s.admin.get("/v1/organisation")
}
