package schemadiff

import (
	"iter"
	"slices"
)

// direction is the way in which a change moves the set of valid values.
type direction uint8

const (
	narrows direction = iota
	widens
)

// difference is a change whose kind is not yet decided.
type difference struct {
	message   string
	direction direction
	// candidates yields values that the change may have moved into or out of the set.
	candidates iter.Seq[string]
	// needsNoExample is true if such values exist even where we can build none, as for a type that is gone.
	needsNoExample bool
}

// isHarmless reports whether callers are safe from a change in that direction.
func (c *comparison) isHarmless(d direction) bool { return d != c.harmful() }

// harmful returns the direction of the changes that may break callers.
func (c *comparison) harmful() direction {
	if c.role == Input {
		return narrows
	}
	return widens
}

// writerAndReader orders two versions of something: values are written by the first, and the second must accept them.
func writerAndReader[T any](role Role, before, after T) (writer, reader T) {
	if role == Input {
		return before, after
	}
	return after, before
}

// classify reports a difference with the kind that the evidence allows.
func (c *comparison) classify(at *location, d difference) {
	if c.isHarmless(d.direction) {
		c.add(at, Compatible, d.message)
		return
	}
	found := c.search(at, d.candidates)
	lacksOnlyASample := d.needsNoExample && !found.hasValidValue
	breaksHere := found.breaksHere || lacksOnlyASample
	switch {
	case found.example != "":
		c.addWithExample(at, Breaking, d.message, found.example)
	case breaksHere && !at.isConditional:
		c.add(at, Breaking, d.message)
	default:
		c.add(at, Unsure, d.message)
	}
}

// evidence is what trying the candidates has shown.
type evidence struct {
	// hasValidValue is true if the writer's schema for the location accepts a candidate.
	hasValidValue bool
	// breaksHere is true if the reader's schema for the location refuses such a candidate.
	breaksHere bool
	// example is a whole value around that candidate, which the two root schemas treat in the same way.
	example string
}

func (c *comparison) search(at *location, candidates iter.Seq[string]) (found evidence) {
	const maxCandidates = 40
	writer, reader := writerAndReader(c.role, at.before, at.after)
	tried := 0
	for candidate := range candidates {
		tried++
		if tried > maxCandidates {
			break
		}
		if writer.checkText(candidate) != accepted {
			continue
		}
		found.hasValidValue = true
		if reader.checkText(candidate) != refused {
			continue
		}
		found.breaksHere = true
		if whole, root := at.wrapInRoot(candidate); whole != "" && c.breaks(root, whole) {
			found.example = whole
			break
		}
	}
	return found
}

func (c *comparison) breaks(at *location, value string) bool {
	writer, reader := writerAndReader(c.role, at.before, at.after)
	return writer.checkText(value) == accepted && reader.checkText(value) == refused
}

func (c *comparison) add(at *location, kind Kind, message string) {
	c.addWithExample(at, kind, message, "")
}

func (c *comparison) addWithExample(at *location, kind Kind, message, example string) {
	if c.budget.isSpent() {
		return // the change may rest on work that was cut short
	}
	if at.isCovered && kind == Unsure {
		return
	}
	if at.mayOverlap && kind == Compatible {
		kind = Unsure
	}
	if at.isUnderUnknown && kind != Wording {
		kind, example = Unsure, ""
		message += " A part that cannot be evaluated may override that."
	}
	if at.alternative != "" {
		message = "Where " + at.alternative + ": " + message
	}
	c.record(Change{Kind: kind, Path: at.path, TopProperty: at.topProperty, Message: message, Example: example})
}

// record keeps one change for each sentence about a path. Where the branches of a union differ, the worst kind holds.
func (c *comparison) record(change Change) {
	key := Change{Path: change.Path, TopProperty: change.TopProperty, Message: change.Message}
	i, isRepeat := c.reported[key]
	if !isRepeat {
		c.reported[key] = len(c.changes)
		c.changes = append(c.changes, change)
	} else if change.Kind.isWorseThan(c.changes[i].Kind) {
		c.changes[i] = change
	}
}

func (k Kind) isWorseThan(other Kind) bool {
	order := []Kind{Wording, Compatible, Unsure, Breaking}
	return slices.Index(order, k) > slices.Index(order, other)
}
