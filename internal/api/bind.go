package api

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"
)

// A field's tags say what it takes: query (the parameter's name), default, enum, min and max (for
// a string, its length). The OpenAPI document is made from the same tags, and from doc.

const maxParameterBytes = 2000

// parameters yields a struct's query parameters by name.
func parameters(t reflect.Type) iter.Seq2[string, reflect.StructField] {
	return func(yield func(string, reflect.StructField) bool) {
		for _, field := range reflect.VisibleFields(t) {
			if name := field.Tag.Get("query"); name != "" && !yield(name, field) {
				return
			}
		}
	}
}

// bindQuery refuses an unknown parameter: a mistyped filter must not look like one that matched.
func bindQuery(raw string, target any) error {
	values, err := url.ParseQuery(raw)
	if err != nil {
		return badRequest("the query is malformed: %v", err)
	}
	known, into := []string{}, reflect.ValueOf(target).Elem()
	for name, field := range parameters(into.Type()) {
		known = append(known, name)
		texts := slices.DeleteFunc(values[name], func(text string) bool { return text == "" })
		delete(values, name)
		if fallback := field.Tag.Get("default"); len(texts) == 0 && fallback != "" {
			texts = []string{fallback}
		}
		if len(texts) == 0 {
			continue
		}
		value := into.FieldByIndex(field.Index)
		if err = parse(texts, value.Addr().Interface()); err == nil {
			err = check(value, field.Tag)
		}
		if err != nil {
			return badRequest("the parameter %s %v", name, err)
		}
	}
	if len(values) > 0 {
		return badRequest("there is no parameter %.40q here; there are: [%s]", slices.Min(slices.Collect(maps.Keys(values))), strings.Join(known, ", "))
	}
	return nil
}

func parse(texts []string, target any) (err error) {
	text := strings.Join(texts, ",")
	if len(text) > maxParameterBytes || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return fmt.Errorf("must be text of at most %d bytes", maxParameterBytes)
	}
	if list, ok := target.(*[]string); ok {
		*list = strings.Split(text, ",")
		return nil
	}
	if len(texts) > 1 {
		return errors.New("takes one value")
	}
	var wanted string
	switch target := target.(type) {
	case *string:
		*target = text
	case *int:
		*target, err = strconv.Atoi(text)
		wanted = "a whole number"
	case *bool:
		*target, err = strconv.ParseBool(text)
		wanted = "true or false"
	case **bool:
		*target = new(bool)
		return parse(texts, *target)
	case *uuid.UUID:
		*target, err = uuid.Parse(text)
		wanted = "an id or a cursor that this service gave"
	case *time.Time:
		if *target, err = time.Parse(time.DateOnly, text); err != nil {
			// An unescaped plus sign arrives as a space.
			*target, err = time.Parse(time.RFC3339, strings.ReplaceAll(text, " ", "+"))
		}
		wanted = "a date such as 2026-03-01, or an RFC 3339 time"
	case *time.Duration:
		if *target, err = time.ParseDuration(text); err != nil {
			*target, err = time.ParseDuration(text + "s")
		}
		if wanted = "a time from 0s to " + MaxWait.String(); *target < 0 || *target > MaxWait {
			err = strconv.ErrRange
		}
	}
	if err != nil {
		return errors.New("must be " + wanted)
	}
	return nil
}

func checkFields(body any) error {
	for field, value := range reflect.ValueOf(body).Elem().Fields() {
		if err := check(value, field.Tag); err != nil {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			return badRequest("the body's %q %v", name, err)
		}
	}
	return nil
}

func check(value reflect.Value, tag reflect.StructTag) error {
	size, unit := 0, ""
	switch value.Kind() {
	case reflect.Slice:
		for _, item := range value.Seq2() {
			if err := check(item, tag); err != nil {
				return err
			}
		}
	case reflect.String:
		if options := strings.Split(tag.Get("enum"), ","); options[0] != "" && !slices.Contains(options, value.String()) {
			return fmt.Errorf("must be one of %s", strings.Join(options, ", "))
		}
		size, unit = utf8.RuneCountInString(value.String()), " characters long"
	case reflect.Int:
		size = int(value.Int())
	}
	if least, err := strconv.Atoi(tag.Get("min")); err == nil && size < least {
		return fmt.Errorf("must be at least %d%s", least, unit)
	}
	if most, err := strconv.Atoi(tag.Get("max")); err == nil && size > most {
		return fmt.Errorf("must be at most %d%s", most, unit)
	}
	return nil
}
