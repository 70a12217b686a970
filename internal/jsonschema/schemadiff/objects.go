package schemadiff

import (
	"iter"
	"slices"

	"tooldef/internal/jsonschema/keyword"
)

func (c *comparison) compareObjects(at *location) {
	before, after := at.pair.before, at.pair.after
	c.budget.spend(len(before.names) + len(after.names))
	for _, name := range before.names {
		if after.declared[name] {
			c.compareMember(at, name)
		} else {
			c.reportRemoved(at, name)
		}
	}
	for _, name := range after.names {
		if !before.declared[name] {
			c.reportAdded(at, name)
		}
	}
	c.compareOtherMembers(at)
}

func (c *comparison) compareMember(at *location, name string) {
	before, after := at.pair.before, at.pair.after
	at = at.named(name)
	switch {
	case after.required[name] && !before.required[name]:
		c.classify(at, difference{message: "It is now required.", direction: narrows, candidates: before.minimalObjects(), needsNoExample: true})
	case before.required[name] && !after.required[name]:
		c.classify(at, difference{message: "It is no longer required.", direction: widens, candidates: after.minimalObjects(), needsNoExample: true})
	}
	c.enqueueMember(at, name, before.member(name), after.member(name))
}

func (c *comparison) enqueueMember(at *location, name string, before, after *schema) {
	writer, _ := writerAndReader(c.role, at.pair.before, at.pair.after)
	wrap := func(value string) string { return writer.objectWith(map[string]string{name: value}) }
	c.enqueue(at.child(before, after, wrap), writer)
}

// enqueue has a value inside one of the writer's compared later.
func (c *comparison) enqueue(inner *location, writer *variant) {
	mayNotOccur := len(writer.opaque()) > 0 || writer.upper.value != nil
	inner.isConditional = inner.isConditional || mayNotOccur
	c.queue = append(c.queue, inner)
}

func (c *comparison) reportRemoved(at *location, name string) {
	before, after := at.pair.before, at.pair.after
	at = at.named(name)
	switch {
	case c.role == Input && !before.hasProperty(name) && c.acceptsEveryValueOf(at, name):
		c.add(at, Compatible, "It is no longer required.") // which was all that the schema said of it
	case c.role == Input && !at.after.mentions(name):
		// Where the object is open, the call still passes, but the tool no longer reads the parameter.
		c.addWithExample(at, Breaking, "It is gone.", c.search(at, before.objectsWith(name, after)).example)
	case c.role == Input:
		c.classify(at, difference{message: "It is no longer declared here.", direction: narrows, candidates: before.objectsWith(name, after)})
	case before.required[name]:
		c.classify(at, difference{message: "It is gone.", direction: widens, candidates: after.minimalObjects(), needsNoExample: true})
	case c.acceptsEveryValueOf(at, name):
		c.add(at, Compatible, "It is gone, and was optional.")
	default:
		message := "It is no longer declared, so it may hold any value."
		c.classify(at, difference{message: message, direction: widens, candidates: after.objectsWith(name, before)})
	}
}

func (c *comparison) reportAdded(at *location, name string) {
	before, after := at.pair.before, at.pair.after
	isNewToCallers := c.role == Input && at.before.isNewName(before, name, at.parent == nil)
	at = at.named(name)
	switch {
	case c.role == Input && after.required[name]:
		c.classify(at, difference{message: "It is new and required.", direction: narrows, candidates: before.minimalObjects(), needsNoExample: true})
	case isNewToCallers, c.acceptsEveryValueOf(at, name):
		c.add(at, Compatible, "It is new"+optionality(after, name))
	case c.role == Input:
		message := "It is now declared, where the key was free to use."
		c.classify(at, difference{message: message, direction: narrows, candidates: before.objectsWith(name, after)})
	default:
		message := "It is new, and the old schema restricted keys that it did not declare."
		c.classify(at, difference{message: message, direction: widens, candidates: after.objectsWith(name, before)})
	}
}

func optionality(v *variant, name string) string {
	if v.required[name] {
		return " and required."
	}
	return " and optional."
}

// acceptsEveryValueOf reports whether the reader plainly takes whatever the writer allows for a member.
func (c *comparison) acceptsEveryValueOf(at *location, name string) bool {
	before, after := at.pair.before.member(name), at.pair.after.member(name)
	writer, reader := writerAndReader(c.role, before, after)
	return writer.isEmpty() || reader.isUnconstrained() || c.equality.sameSchemas(before, after)
}

// isNewName reports whether callers had no cause to send a member that one of the schema's variants does not declare.
// They had if the object is a map: if it has a schema for other keys or, below the root, declares no key at all.
func (s *schema) isNewName(v *variant, name string, isRoot bool) bool {
	isFreeForm := len(v.names) == 0 && !isRoot
	isMap := isFreeForm || !v.member(name).isUnconstrained()
	return !isMap && !s.mentions(name)
}

// mentions reports whether any variant declares a member, or may do so under a condition.
func (s *schema) mentions(name string) bool {
	s.document.budget.spend(len(s.variants))
	return slices.ContainsFunc(s.variants, func(v *variant) bool {
		return v.declared[name] || v.mentionsInOpaque(name)
	})
}

// compareOtherMembers compares what the two versions say of the members that neither declares.
func (c *comparison) compareOtherMembers(at *location) {
	before, after := at.pair.before, at.pair.after
	if before.nodes.all(keyword.PatternProperties) != nil || after.nodes.all(keyword.PatternProperties) != nil {
		c.compareBesidePatterns(at)
		return
	}
	name := "other"
	for before.declared[name] || after.declared[name] {
		name += "_"
	}
	wasClosed, isClosed := before.otherMembers().isEmpty(), after.otherMembers().isEmpty()
	switch {
	case isClosed && !wasClosed:
		message := "Keys that are not declared are now refused."
		c.classify(at, difference{message: message, direction: narrows, candidates: before.objectsWith(name, after)})
	case wasClosed && !isClosed:
		message := "Keys that are not declared are now allowed."
		c.classify(at, difference{message: message, direction: widens, candidates: after.objectsWith(name, before)})
	case !isClosed:
		c.enqueueMember(at.named("*"), name, before.otherMembers(), after.otherMembers())
	}
}

// compareBesidePatterns stands in for compareOtherMembers where patterns decide which members are the others.
func (c *comparison) compareBesidePatterns(at *location) {
	writer, reader := writerAndReader(c.role, at.pair.before, at.pair.after)
	if reader.otherMembers().isUnconstrained() && writer.otherMembers().isUnconstrained() {
		return
	}
	if !c.equality.sameConstraints(at.pair.before.additionalPropertiesConstraints(), at.pair.after.additionalPropertiesConstraints()) {
		c.add(at, Unsure, "What additionalProperties applies to, or allows, changed.")
	}
}

// additionalPropertiesConstraints returns each additionalProperties, whose meaning takes in the patternProperties beside it.
func (v *variant) additionalPropertiesConstraints() (constraints []constraint) {
	for _, member := range v.nodes.all(keyword.AdditionalProperties) {
		constraints = append(constraints, constraint{keyword: keyword.AdditionalProperties, holder: member.Parent()})
	}
	return constraints
}

// minimalObjects yields the object with just the required members.
func (v *variant) minimalObjects() iter.Seq[string] {
	return func(yield func(string) bool) { yield(v.objectWith(nil)) }
}

// objectsWith yields objects that have the member, with values that the other version refuses for it.
func (v *variant) objectsWith(name string, other *variant) iter.Seq[string] {
	return func(yield func(string) bool) {
		for value := range v.member(name).samples() {
			isRefused := other.member(name).checkText(value) == refused
			if isRefused && !yield(v.objectWith(map[string]string{name: value})) {
				return
			}
		}
	}
}
