package jsonedit

import "slices"

// With returns an object or an array with more children at its end.
func (v Value) With(children ...Value) Value {
	return Value{key: v.key, kind: v.kind, children: slices.Concat(v.contents(), children)}
}

// FormatMember writes a value on its own with its key, in a style.
func FormatMember(member Value, style Style) string {
	return member.key + style.Colon + Format(member, style)
}
