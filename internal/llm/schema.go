package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/sashabaranov/go-openai/jsonschema"
)

// objectSchema is the strict schema of an object with the fields of some structs. It keeps their
// order, which go-openai's generator does not, because a model must reason before it concludes.
func objectSchema(choices map[string][]string, structs ...reflect.Type) json.RawMessage {
	var properties, names []string
	for _, t := range structs {
		for field := range t.Fields() {
			member := field.Tag.Get("json")
			name, enum := fmt.Sprintf("%q", member), cmp.Or(strings.Join(choices[member], ","), field.Tag.Get("enum"))
			names, properties = append(names, name), append(properties, name+":"+schema(field.Type, enum))
		}
	}
	return fmt.Appendf(nil, `{"type":"object","properties":{%s},"required":[%s],"additionalProperties":false}`,
		strings.Join(properties, ","), strings.Join(names, ","))
}

func schema(t reflect.Type, enum string) string {
	switch t.Kind() {
	case reflect.Bool:
		return `{"type":"boolean"}`
	case reflect.Int:
		return `{"type":"integer"}`
	case reflect.Slice:
		return `{"type":"array","items":` + schema(t.Elem(), enum) + "}"
	case reflect.Struct:
		return string(objectSchema(nil, t))
	}
	if enum == "" {
		return `{"type":"string"}`
	}
	return `{"type":"string","enum":["` + strings.ReplaceAll(enum, ",", `","`) + `"]}`
}

// decode checks an answer against its schema, since many servers ignore "strict".
func decode[T any](text string, answer *T) error {
	if err := json.Unmarshal([]byte(text), answer); err != nil {
		return fmt.Errorf("it is not the JSON that was asked for (%w)", err)
	}
	wanted := objectSchema(nil, reflect.TypeFor[T]())
	var definition jsonschema.Definition
	if err := json.Unmarshal(wanted, &definition); err != nil {
		return err
	}
	if definition.Unmarshal(text, answer) != nil {
		return fmt.Errorf("it does not fit the schema %s", wanted)
	}
	// Databases refuse this character in text.
	if strings.Contains(text, `\u0000`) {
		return errors.New("it contains a NUL character")
	}
	return nil
}
