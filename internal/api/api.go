// Package api is the HTTP interface. One table of typed routes gives both the router and the
// OpenAPI document.
package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/VictoriaMetrics/metrics"
	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"go.uber.org/zap"
	"golang.org/x/time/rate"

	"symexplainer/internal/jobs"
	"symexplainer/internal/store"
	"symexplainer/pkg/semantic"
)

// Limits apply to each organisation, on each server.
type Limits struct {
	BodyMiB int64
	// Rate is in requests a second. A burst may use five seconds' worth.
	Rate int
}

// API answers requests.
type API struct {
	Store   *store.Store
	Queue   *jobs.Queue
	Watcher *store.Watcher
	Packs   []*semantic.Pack
	Limits  Limits
	Version string
	Metrics *metrics.Set
	Log     *zap.Logger

	quotas sync.Map
}

const (
	// MaxWait is the longest that a request may wait for a scan.
	MaxWait      = 5 * time.Minute
	burstSeconds = 5
	readyTimeout = 2 * time.Second
	// uploadsAtOnce bounds the memory that one organisation's request bodies take.
	uploadsAtOnce = 4
)

func (a *API) routes() []route {
	var routes []route
	for _, group := range [][]route{a.scanRoutes(), a.findingRoutes(), a.runRoutes(), a.accountRoutes()} {
		routes = append(routes, group...)
	}
	return routes
}

// Probes returns the routes that a worker serves too.
func (a *API) Probes() chi.Router {
	router := chi.NewRouter()
	router.Use(a.observe, middleware.GetHead)
	router.NotFound(func(w http.ResponseWriter, _ *http.Request) {
		refusal(http.StatusNotFound, "not-found", "there is no such route; /openapi.json lists them").write(w)
	})
	router.MethodNotAllowed(func(w http.ResponseWriter, r *http.Request) {
		for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPatch, http.MethodDelete} {
			if router.Match(chi.NewRouteContext(), method, r.URL.Path) {
				w.Header().Add("Allow", method)
			}
		}
		refusal(http.StatusMethodNotAllowed, "method-not-allowed", "this route does not take that method").write(w)
	})
	router.Get("/healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	router.Get("/readyz", func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
		defer cancel()
		if a.Store.Pool.Ping(ctx) != nil {
			unavailable().write(w)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	router.Get("/metrics", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
		a.Metrics.WritePrometheus(w)
		if backlog, err := a.Store.Backlog(r.Context()); err == nil {
			metrics.WriteGaugeUint64(w, "symexplainer_scans_unfinished", uint64(backlog))
		}
		metrics.WriteProcessMetrics(w)
	})
	return router
}

// Router returns all the routes.
func (a *API) Router() chi.Router {
	router, routes := a.Probes(), a.routes()
	for _, route := range routes {
		router.Method(route.method, route.path, a.guard(route))
	}
	document := sync.OnceValue(func() object { return describe(routes, a.Version) })
	router.Get("/openapi.json", func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, jsonType, http.StatusOK, document()) })
	return router
}

// observe logs and counts by the route's pattern, so that neither shows what an organisation asked.
func (a *API) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
		started, recorder := time.Now(), middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		next.ServeHTTP(recorder, r)
		route := "other"
		if pattern := chi.RouteContext(r.Context()).RoutePattern(); pattern != "" && recorder.Status() != http.StatusMethodNotAllowed {
			route = r.Method + " " + pattern
		}
		a.Metrics.GetOrCreateCounter(fmt.Sprintf(`symexplainer_requests_total{route=%q,status="%d"}`, route, recorder.Status())).Inc()
		a.Metrics.GetOrCreatePrometheusHistogram(fmt.Sprintf("symexplainer_request_seconds{route=%q}", route)).UpdateDuration(started)
		if strings.Contains(route, " /v1/") {
			a.Log.Info("request", zap.String("route", route), zap.Int("status", recorder.Status()), zap.Duration("took", time.Since(started)))
		}
	})
}

// quota is an organisation's share of this server.
type quota struct {
	requests *rate.Limiter
	uploads  chan struct{}
}

func (a *API) quotaOf(org store.OrgID) *quota {
	found, ok := a.quotas.Load(org)
	if !ok {
		found, _ = a.quotas.LoadOrStore(org, &quota{
			requests: rate.NewLimiter(rate.Limit(a.Limits.Rate), burstSeconds*a.Limits.Rate),
			uploads:  make(chan struct{}, uploadsAtOnce),
		})
	}
	return found.(*quota)
}

func (a *API) guard(route route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		caller, err := a.admit(r, route.role)
		if err == nil {
			err = route.serve(&call{Context: r.Context(), caller: caller, writer: w, request: r, status: route.statuses[0]})
		}
		if err == nil || r.Context().Err() != nil {
			return
		}
		answer := problemOf(err)
		if answer.Status >= http.StatusInternalServerError {
			a.Log.Error("a request failed", zap.String("route", route.method+" "+route.path), zap.Error(err))
		}
		if errors.Is(err, errCutShort) {
			// Breaking the connection is the only way left to say that the body is not whole.
			panic(http.ErrAbortHandler)
		}
		answer.write(w)
	}
}

func (a *API) admit(r *http.Request, role store.Role) (*store.Caller, error) {
	scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return nil, refusal(http.StatusUnauthorized, "unauthorized", "send the header Authorization: Bearer KEY")
	}
	caller, err := a.Store.Authenticate(r.Context(), strings.TrimSpace(secret))
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, refusal(http.StatusUnauthorized, "unauthorized", "the key is unknown or revoked")
	case err != nil:
		return nil, err
	case !a.quotaOf(caller.ID).requests.Allow():
		return nil, refusal(http.StatusTooManyRequests, "too-many-requests", "the organisation may send %d requests a second", a.Limits.Rate)
	case !caller.Role.Allows(role):
		return nil, refusal(http.StatusForbidden, "forbidden", "this needs a key with the role %s", role)
	}
	return caller, nil
}
