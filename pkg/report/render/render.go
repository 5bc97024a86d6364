// Package render writes reports as text, JSON, JSON Lines, SARIF, Markdown or HTML.
package render
