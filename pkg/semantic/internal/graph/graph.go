// Package graph saves and restores Go values whose pointers are shared or form cycles, which gob
// and JSON do not keep. It is for data that the program wrote itself, and not for input.
//
// It knows structs with exported fields, pointers, slices, interfaces, strings, booleans, int,
// uint8 and big.Int.
package graph

import (
	"encoding/binary"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"
)

// Codec lists the types that an interface value may hold.
type Codec []reflect.Type

// Encode saves what root points to. It panics on a type that it does not know.
func (c Codec) Encode(root any) []byte {
	e := encoder{codec: c, pointers: map[any]int{}, texts: map[string]int{}}
	e.text(c.layout(root))
	e.value(reflect.ValueOf(root).Elem())
	return e.out
}

// Decode restores what root points to. It returns false if the types have changed since Encode.
// The strings that it gives share the memory of data.
func (c Codec) Decode(data string, root any) bool {
	d := decoder{codec: c, data: data}
	if data == "" || d.text() != c.layout(root) {
		return false
	}
	d.value(reflect.ValueOf(root).Elem())
	return true
}

// layout describes all the types that root can reach.
func (c Codec) layout(root any) string {
	var out strings.Builder
	seen := map[reflect.Type]bool{reflect.TypeFor[big.Int](): true}
	var describe func(reflect.Type)
	describe = func(t reflect.Type) {
		out.WriteString(t.String())
		switch {
		case t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice:
			describe(t.Elem())
		case t.Kind() == reflect.Struct && !seen[t]:
			seen[t] = true
			for field := range t.Fields() {
				out.WriteString(field.Name)
				describe(field.Type)
			}
		}
	}
	for _, t := range append([]reflect.Type{reflect.TypeOf(root)}, c...) {
		describe(t)
	}
	return out.String()
}

type encoder struct {
	codec    Codec
	out      []byte
	pointers map[any]int
	texts    map[string]int
}

func (e *encoder) number(n int) { e.out = binary.AppendUvarint(e.out, uint64(n)) }

// text writes the index of a string, and the string after it the first time.
func (e *encoder) text(s string) {
	if index, seen := e.texts[s]; seen {
		e.number(index)
		return
	}
	e.number(len(e.texts))
	e.texts[s] = len(e.texts)
	e.number(len(s))
	e.out = append(e.out, s...)
}

func (e *encoder) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		e.number(map[bool]int{true: 1}[v.Bool()])
	case reflect.Int:
		e.number(int(v.Int()))
	case reflect.Uint8:
		e.number(int(v.Uint()))
	case reflect.String:
		e.text(v.String())
	case reflect.Struct:
		for i := range v.NumField() {
			e.value(v.Field(i))
		}
	case reflect.Slice:
		e.number(v.Len())
		for i := range v.Len() {
			e.value(v.Index(i))
		}
	case reflect.Interface:
		if v.IsNil() {
			e.number(0)
			return
		}
		index := slices.Index(e.codec, v.Elem().Type())
		if index < 0 {
			panic(fmt.Sprintf("graph: %s is not in the codec", v.Elem().Type()))
		}
		e.number(index + 1)
		e.value(v.Elem())
	case reflect.Pointer:
		e.pointer(v)
	default:
		panic(fmt.Sprintf("graph: cannot save a %s", v.Type()))
	}
}

// pointer writes 0 for nil, or else the pointer's number, and its target the first time.
func (e *encoder) pointer(v reflect.Value) {
	if number, seen := e.pointers[v.Interface()]; seen || v.IsNil() {
		e.number(number)
		return
	}
	number := len(e.pointers) + 1
	e.pointers[v.Interface()] = number
	e.number(number)
	if n, ok := v.Interface().(*big.Int); ok {
		e.text(n.Text(16))
	} else {
		e.value(v.Elem())
	}
}

type decoder struct {
	codec    Codec
	data     string
	pointers []reflect.Value
	texts    []string
}

func (d *decoder) number() int {
	n, size := binary.Uvarint([]byte(d.data[:min(len(d.data), binary.MaxVarintLen64)]))
	d.data = d.data[size:]
	return int(n)
}

func (d *decoder) text() string {
	index := d.number()
	if index == len(d.texts) {
		length := d.number()
		d.texts, d.data = append(d.texts, d.data[:length]), d.data[length:]
	}
	return d.texts[index]
}

func (d *decoder) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(d.number() != 0)
	case reflect.Int:
		v.SetInt(int64(d.number()))
	case reflect.Uint8:
		v.SetUint(uint64(d.number()))
	case reflect.String:
		v.SetString(d.text())
	case reflect.Struct:
		for i := range v.NumField() {
			d.value(v.Field(i))
		}
	case reflect.Slice:
		length := d.number()
		v.Grow(length)
		v.SetLen(length)
		for i := range length {
			d.value(v.Index(i))
		}
	case reflect.Interface:
		if index := d.number(); index > 0 {
			d.pointer(v, d.codec[index-1])
		}
	default:
		d.pointer(v, v.Type())
	}
}

func (d *decoder) pointer(into reflect.Value, t reflect.Type) {
	number := d.number()
	if number > len(d.pointers) {
		target := reflect.New(t.Elem())
		d.pointers = append(d.pointers, target)
		if n, ok := target.Interface().(*big.Int); ok {
			n.SetString(d.text(), 16)
		} else {
			d.value(target.Elem())
		}
	}
	if number > 0 {
		into.Set(d.pointers[number-1])
	}
}
