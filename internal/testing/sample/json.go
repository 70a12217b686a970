package sample

import (
	"bytes"
	"encoding/json"
	"slices"
)

// object is a JSON object that keeps its keys in order.
type object []member

type member struct {
	key   string
	value any
}

func (o object) without(keys ...string) object {
	return slices.DeleteFunc(o, func(m member) bool { return slices.Contains(keys, m.key) })
}

func (o object) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, m := range o {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, compact(m.key)+":"+compact(m.value)...)
	}
	return append(out, '}'), nil
}

func compact(value any) string { return string(bytes.TrimSpace(encode(value, ""))) }

func indented(value any) string { return string(encode(value, "  ")) }

func encode(value any, indent string) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		panic(err) // the generator makes only strings, numbers, lists and objects
	}
	return out.Bytes()
}
