// Package web serves the web view: static files that call the API with the user's key. There is no
// cookie, so no other site can act in a user's name.
package web

import (
	"embed"
	"io"
	"net/http"

	"github.com/go-chi/chi/v5"

	"symexplainer/pkg/report/render"
)

//go:embed static
var files embed.FS

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// Mount adds the pages and their files to a router.
func Mount(router chi.Router) {
	for _, page := range []string{"/", "/scans", "/scans/{id}", "/tokens", "/findings", "/runs", "/settings"} {
		router.Get(page, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Security-Policy", policy)
			w.Header().Set("Referrer-Policy", "no-referrer")
			http.ServeFileFS(w, r, files, "static/page.html")
		})
	}
	router.Get("/static/{file}", http.FileServerFS(files).ServeHTTP)
	router.Get("/report.css", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/css; charset=utf-8")
		_, _ = io.WriteString(w, render.Stylesheet)
	})
}
