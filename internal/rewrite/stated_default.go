package rewrite

import (
	"regexp"
	"strings"
	"sync"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsontree"
)

// What stands before and after a default that a description states.
var (
	beforeDefault = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?i)\\bdefaults?(:| =| is| to)? [\"'`]?") })
	afterDefault  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^[\"'`]?(\\)|\\.\\s|\\.?$)") })
)

// statesDefault reports whether a description gives the value already, as in "(default: 10)" or "Defaults to 'asc'."
func statesDefault(description string, value jsontree.Node) bool {
	// Most descriptions lack the word, and a regular expression is slow to find that out.
	if !strings.Contains(description, "efault") && !strings.Contains(description, "EFAULT") {
		return false
	}
	spelt, isSame := jsonedit.Compact(value), strings.EqualFold // Python writes True
	if value.Is(jsontree.String) {
		spelt, isSame = value.Str(), func(a, b string) bool { return a == b }
	}
	for _, lead := range beforeDefault().FindAllStringIndex(description, -1) {
		start, end := lead[1], min(lead[1]+len(spelt), len(description))
		if spelt != "" && isSame(description[start:end], spelt) && afterDefault().MatchString(description[end:]) {
			return true
		}
	}
	return false
}
