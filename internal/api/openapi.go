package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"symexplainer/internal/review"
	"symexplainer/pkg/report"
)

type object = map[string]any

// describe makes the OpenAPI document.
func describe(routes []route, version string) object {
	named, paths := schemas{}, map[string]object{}
	for _, route := range routes {
		if paths[route.path] == nil {
			paths[route.path] = object{}
		}
		paths[route.path][strings.ToLower(route.method)] = named.operation(route)
	}
	for probe, summary := range map[string]string{
		"/healthz": "The process is alive", "/readyz": "The database can be reached", "/metrics": "Prometheus metrics",
	} {
		paths[probe] = object{"get": object{"summary": summary, "security": []any{}, "responses": object{
			"200": response(http.StatusOK, object{"text/plain": object{}}), "default": named.failure(),
		}}}
	}
	return object{
		"openapi": "3.1.0", "info": object{"title": "SymExplainer", "version": version}, "paths": paths,
		"security":   []object{{"key": []string{}}},
		"components": object{"schemas": named, "securitySchemes": object{"key": object{"type": "http", "scheme": "bearer"}}},
	}
}

// schemas holds the named schemas, made from Go's types as encoding/json treats them.
type schemas map[string]object

func response(status int, content object) object {
	answer := object{"description": http.StatusText(status)}
	if len(content) > 0 {
		answer["content"] = content
	}
	return answer
}

func (s schemas) failure() object {
	return object{"description": "A problem document", "content": object{problemType: object{"schema": s.of(reflect.TypeFor[problem]())}}}
}

func (s schemas) operation(route route) object {
	inputs := []object{}
	if strings.Contains(route.path, "{id}") {
		inputs = append(inputs, object{"name": "id", "in": "path", "required": true, "schema": s.of(reflect.TypeFor[uuid.UUID]())})
	}
	for name, field := range parameters(route.query) {
		schema := s.field(field)
		if field.Type == reflect.TypeFor[time.Time]() {
			delete(schema, "format")
		}
		inputs = append(inputs, object{"name": name, "in": "query", "schema": schema})
	}

	content := object{}
	for _, mediaType := range route.mediaTypes {
		bare, _, _ := strings.Cut(mediaType, ";")
		content[bare] = object{}
	}
	if len(content) == 0 && route.result != reflect.TypeFor[none]() {
		content[jsonType] = object{"schema": s.of(route.result)}
	}
	responses := object{"default": s.failure()}
	for _, status := range route.statuses {
		responses[strconv.Itoa(status)] = response(status, content)
	}
	operation := object{
		"operationId": strings.ToLower(route.method) + strings.NewReplacer("/v1", "", "/", "_", "{id}", "by_id").Replace(route.path),
		"summary":     route.summary, "description": fmt.Sprintf("Needs a key with the role %s or a higher one.", route.role),
		"parameters": inputs, "responses": responses,
	}
	switch route.body {
	case reflect.TypeFor[none]():
	case reflect.TypeFor[upload]():
		operation["requestBody"] = object{"required": true, "content": object{
			"text/plain":               object{"schema": object{"type": "string", "description": "Solidity text"}},
			"application/octet-stream": object{"schema": object{"description": "A project as a zip, tar or tar.gz archive"}},
			jsonType: object{"schema": object{"anyOf": []object{s.of(reflect.TypeFor[sourceBody]()), s.of(reflect.TypeFor[addressBody]()),
				{"type": "object", "description": "Sources by name, or solc's standard JSON", "required": []string{"sources"}}}}},
		}}
	default:
		operation["requestBody"] = object{"required": true, "content": object{jsonType: object{"schema": s.of(route.body)}}}
	}
	return operation
}

func (s schemas) of(t reflect.Type) object {
	switch t {
	case reflect.TypeFor[uuid.UUID]():
		return object{"type": "string", "format": "uuid"}
	case reflect.TypeFor[time.Time]():
		return object{"type": "string", "format": "date-time"}
	case reflect.TypeFor[time.Duration]():
		return object{"type": "string"}
	case reflect.TypeFor[chainName]():
		return object{"type": []string{"string", "integer"}}
	case reflect.TypeFor[json.RawMessage]():
		return object{"type": "object"}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return s.of(t.Elem())
	case reflect.Bool:
		return object{"type": "boolean"}
	case reflect.String:
		return object{"type": "string"}
	case reflect.Float32, reflect.Float64:
		return object{"type": "number"}
	case reflect.Slice, reflect.Array:
		return object{"type": "array", "items": s.of(t.Elem())}
	case reflect.Map:
		return object{"type": "object", "additionalProperties": s.of(t.Elem())}
	case reflect.Struct:
		return s.structure(t)
	}
	return object{"type": "integer"}
}

func (s schemas) structure(t reflect.Type) object {
	// A generic type is a list or a page, and is spelt out where it is used.
	if strings.Contains(t.Name(), "[") {
		return s.properties(t)
	}
	name := strings.ToUpper(t.Name()[:1]) + t.Name()[1:]
	if home := path.Base(t.PkgPath()); home != "api" && home != "store" {
		name = home + "." + name
	}
	if s[name] == nil {
		// The name is taken first, because a type may hold itself.
		s[name] = object{}
		s[name] = s.properties(t)
	}
	return object{"$ref": "#/components/schemas/" + name}
}

func (s schemas) properties(t reflect.Type) object {
	properties, required := object{}, []string{}
	for _, field := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		schema := s.field(field)
		if name == "report" {
			schema = object{"anyOf": []object{s.of(reflect.TypeFor[report.Report]()), s.of(reflect.TypeFor[review.Result]())}}
		}
		if options == "" {
			required = append(required, name)
			if kind := field.Type.Kind(); kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map {
				schema = object{"anyOf": []object{schema, {"type": "null"}}}
			}
		}
		properties[name] = schema
	}
	return object{"type": "object", "properties": properties, "required": required}
}

func (s schemas) field(field reflect.StructField) object {
	schema := s.of(field.Type)
	if doc := field.Tag.Get("doc"); doc != "" {
		schema["description"] = doc
	}
	item, isList := schema["items"].(object)
	if !isList {
		item = schema
	}
	if options := field.Tag.Get("enum"); options != "" {
		item["enum"] = strings.Split(options, ",")
	}
	keywords := map[string]string{"min": "minLength", "max": "maxLength"}
	if item["type"] == "integer" {
		keywords = map[string]string{"min": "minimum", "max": "maximum", "default": "default"}
	} else if fallback := field.Tag.Get("default"); fallback != "" && isList {
		schema["default"] = strings.Split(fallback, ",")
	} else if fallback != "" {
		schema["default"] = fallback
	}
	for tag, keyword := range keywords {
		if number, err := strconv.Atoi(field.Tag.Get(tag)); err == nil {
			item[keyword] = number
		}
	}
	return schema
}
