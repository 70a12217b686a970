package schemadiff

import (
	"tooldef/internal/jsonschema/keyword"
)

// compareNullable reports nullable where it came or went. What it means depends on the validator.
func (c *comparison) compareNullable(at *location) {
	writer, reader := writerAndReader(c.role, at.before, at.after)
	at.isConditional = at.isConditional || reader.hasNullable()
	if writer.hasNullable() && !reader.hasNullable() && reader.checkText("null") != accepted {
		verb := "removed"
		if c.role == Output {
			verb = "added"
		}
		c.add(at, Unsure, "nullable was "+verb+", which some validators read as allowing null and others ignore.")
	}
}

// compareTypes reports the types that only one version has. Integer against number is left to compareFractions.
func (c *comparison) compareTypes(at *location) {
	writer, reader := writerAndReader(c.role, at.before, at.after)
	lost, gained := typeGroupsOnlyIn(writer, reader), typeGroupsOnlyIn(reader, writer)
	if lost == 0 && gained == 0 {
		return
	}
	message := describeTypeChange(at.before, at.after)
	if lost == 0 {
		c.add(at, Compatible, message)
		return
	}
	losesStrings := len(writer.only(lost&keyword.String).unlisted()) > 0 // even if we can match no pattern
	c.classify(at, difference{message: message, direction: c.harmful(), candidates: writer.only(lost).samples(), needsNoExample: losesStrings})
}

func typeGroupsOnlyIn(s, other *schema) (types keyword.Types) {
	for _, group := range typeGroups {
		if s.types()&group != 0 && other.types()&group == 0 {
			types |= group
		}
	}
	return types
}

func (c *comparison) compareFractions(at *location) {
	before, after := at.pair.before, at.pair.after
	if before.typ == after.typ {
		return
	}
	d := difference{message: "Its type changed from integer to number.", direction: widens, candidates: after.fractions()}
	if before.typ == keyword.Number {
		d = difference{message: "Its type changed from number to integer.", direction: narrows, candidates: before.fractions()}
	}
	c.classify(at, d)
}
