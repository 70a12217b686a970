package jsontree

// plainTextEnd returns the offset of the next quote, backslash or control character, or the end.
func plainTextEnd(s string, at int) int {
	for at < len(s) && s[at] >= ' ' && s[at] != '"' && s[at] != '\\' {
		at++
	}
	return at
}

// spaceEnd returns the offset of the next byte that is not JSON white space, or the end.
func spaceEnd(s string, at int) int {
	for at < len(s) && (s[at] == ' ' || s[at] == '\n' || s[at] == '\t' || s[at] == '\r') {
		at++
	}
	return at
}
