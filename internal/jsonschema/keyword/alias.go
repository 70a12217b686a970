package keyword

import "strings"

// TypeMeant returns the type that a name can only mean: a type in any letter case,
// or a programming language's word for one. It returns no type for any other name.
func TypeMeant(name string) Types {
	if exact := TypeNamed(name); exact != 0 {
		return exact
	}
	name = strings.ToLower(strings.TrimSpace(name))
	switch name {
	case "str", "text":
		return String
	case "int", "long", "short", "int32", "int64", "bigint":
		return Integer
	case "float", "double", "decimal", "float32", "float64", "num", "numeric":
		return Number
	case "bool":
		return Boolean
	case "list", "tuple", "arraylist":
		return Array
	case "dict", "dictionary", "map", "hashmap", "obj":
		return Object
	case "none", "nonetype", "nil":
		return Null
	}
	return TypeNamed(name)
}
