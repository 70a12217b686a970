package keyword

import "tooldef/internal/jsontree"

// Fits reports whether a value has the outer form that the keyword takes. Its children are not looked at.
func (k Keyword) Fits(value jsontree.Node) bool {
	switch k.Takes() {
	case TakesText:
		return value.Is(jsontree.String)
	case TakesFlag:
		return value.Is(jsontree.Bool)
	case TakesNumeral:
		return value.Is(jsontree.Number)
	case TakesPositive:
		return value.Float() > 0
	case TakesCount:
		return value.IsInteger() && value.Float() >= 0
	case TakesList, TakesNameList:
		return value.Is(jsontree.Array)
	case TakesTypeNames:
		return value.Is(jsontree.String) || isFilledArray(value)
	case TakesSchema:
		return IsSchema(value)
	case TakesSchemaList:
		return isFilledArray(value)
	case TakesNameListMap, TakesFlagMap, TakesSchemaMap, TakesDependencyMap:
		return value.Is(jsontree.Object)
	default:
		return true
	}
}

// IsSchema reports whether a value has the form of a schema: an object or a boolean.
func IsSchema(value jsontree.Node) bool { return value.Is(jsontree.Object) || value.Is(jsontree.Bool) }

func isFilledArray(value jsontree.Node) bool { return value.Is(jsontree.Array) && !value.IsEmpty() }
