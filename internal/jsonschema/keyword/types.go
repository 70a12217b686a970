package keyword

import "tooldef/internal/jsontree"

// Types is a set of JSON Schema types.
type Types uint8

// The seven types.
const (
	String Types = 1 << iota
	Integer
	Number
	Boolean
	Array
	Object
	Null

	Numeric = Integer | Number
	AnyType = String | Numeric | Boolean | Array | Object | Null
)

var typeNames = [...]string{"string", "integer", "number", "boolean", "array", "object", "null"}

// TypeNamed returns the type with exactly this name, or no type.
func TypeNamed(name string) Types {
	for i, candidate := range typeNames {
		if name == candidate {
			return 1 << i
		}
	}
	return 0
}

// Names returns the names of the types in the set.
func (t Types) Names() (names []string) {
	for i, name := range typeNames {
		if t&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// Widened adds integer to a set that holds number, since every integer is a number.
func (t Types) Widened() Types {
	if t&Number != 0 {
		return t | Integer
	}
	return t
}

// Accepts reports whether a value has one of the types.
func (t Types) Accepts(value jsontree.Node) bool { return t.Widened()&TypeOf(value) != 0 }

// TypeOf returns the narrowest type of a value, or no type if it is not JSON.
func TypeOf(value jsontree.Node) Types {
	switch value.Kind() {
	case jsontree.String:
		return String
	case jsontree.Number:
		if value.IsInteger() {
			return Integer
		}
		return Number
	case jsontree.Bool:
		return Boolean
	case jsontree.Array:
		return Array
	case jsontree.Object:
		return Object
	case jsontree.Null:
		return Null
	default:
		return 0
	}
}
