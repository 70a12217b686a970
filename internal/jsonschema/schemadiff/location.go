package schemadiff

import "strings"

// location is one value inside the root, with the schema that each version gives it.
type location struct {
	before, after *schema
	// pair is the variants of those schemas that are being compared, once they are chosen.
	pair variantPair

	parent            *location
	path, topProperty string
	// alternative says which branch of a union the location is in, where a property tells them apart.
	alternative string
	// wrap builds a value for the parent around a value for this location. It returns "" if it cannot.
	wrap func(value string) string

	// isConditional is true if a value that is refused here may be accepted after all, or cannot get here.
	isConditional bool
	// isCovered is true in a branch of a union where another branch accepts whatever this one no longer does.
	isCovered bool
	// mayOverlap is true in a branch of a changed oneOf, where to accept more may be to match a second branch.
	mayOverlap bool
	// isUnderUnknown is true under a part that cannot be evaluated, which may override anything.
	isUnderUnknown bool
}

type variantPair struct{ before, after *variant }

// within returns the location with a pair of variants chosen.
func (p *location) within(pair variantPair) *location {
	chosen := *p
	chosen.pair = pair
	return &chosen
}

// named returns the location under the name of a member, for a change that is about that member but shows in the object.
func (p *location) named(name string) *location {
	renamed := *p
	if p.path == "" {
		renamed.path, renamed.topProperty = name, name
	} else {
		renamed.path = shortenPath(p.path + "." + name)
	}
	return &renamed
}

// child returns the location of a value inside this one.
func (p *location) child(before, after *schema, wrap func(string) string) *location {
	inner := *p
	inner.before, inner.after, inner.pair = before, after, variantPair{}
	inner.parent, inner.wrap = p, wrap
	return &inner
}

// isInside reports whether the pair is already being compared further out, as it is in a recursive schema.
func (p *location) isInside(pair variantPair, work *budget) bool {
	for outer := p.parent; outer != nil; outer = outer.parent {
		work.spend(1)
		if outer.pair == pair {
			return true
		}
	}
	return false
}

// wrapInRoot builds a whole value around a value for this location, or returns "".
func (p *location) wrapInRoot(value string) (whole string, root *location) {
	for ; p.parent != nil; p = p.parent {
		if value = p.wrap(value); value == "" {
			return "", nil
		}
	}
	return value, p
}

// shortenPath keeps the end of a long path, so that a deep chain of references does not give quadratic output.
func shortenPath(path string) string {
	const limit = 200
	if len(path) <= limit {
		return path
	}
	return "…" + strings.ToValidUTF8(path[len(path)-limit:], "")
}
