package schemadiff

import (
	"iter"
	"math/big"
	"slices"
	"strings"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
)

// constraint is a keyword in one node. Without a keyword it is the whole node.
type constraint struct {
	keyword keyword.Keyword
	holder  jsontree.Node
}

// opaqueKeywords are those that are not taken apart. Of two that differ, we can only look for a value that shows it.
var opaqueKeywords = []keyword.Keyword{
	keyword.Pattern, keyword.Format, keyword.MultipleOf, keyword.Contains, keyword.UnevaluatedItems,
	keyword.PatternProperties, keyword.PropertyNames, keyword.UnevaluatedProperties,
	keyword.DependentRequired, keyword.DependentSchemas, keyword.Dependencies, keyword.Not, keyword.If, keyword.OneOf,
}

// keys returns the keys of the holder that make up the constraint's meaning, or nil if all do.
func (c constraint) keys() []string {
	switch c.keyword {
	case keyword.Unknown, keyword.UnevaluatedItems, keyword.UnevaluatedProperties:
		return nil
	case keyword.If:
		return []string{"if", "then", "else"}
	case keyword.Contains:
		return []string{"contains", "minContains", "maxContains"}
	case keyword.AdditionalProperties:
		return []string{"additionalProperties", "patternProperties"}
	default:
		return []string{c.keyword.String()}
	}
}

func (c constraint) member() jsontree.Node { return c.holder.Get(c.keyword.String()) }

// opaque returns the variant's opaque constraints. Of oneOf that is only the demand that no two branches match.
func (v *variant) opaque() []constraint {
	if v.opaqueConstraints == nil {
		v.opaqueConstraints = v.readOpaque()
	}
	return v.opaqueConstraints
}

func (v *variant) readOpaque() []constraint {
	constraints := []constraint{}
	for _, node := range v.nodes {
		for key := range node.Keys() {
			k := keyword.Lookup(key)
			if slices.Contains(opaqueKeywords, k) && v.isBoundBy(k, node) {
				constraints = append(constraints, constraint{keyword: k, holder: node})
			}
		}
	}
	return constraints
}

func (v *variant) isBoundBy(k keyword.Keyword, holder jsontree.Node) bool {
	switch k {
	case keyword.Format:
		return v.typ&(keyword.String|keyword.Numeric) != 0
	case keyword.OneOf:
		return !v.document.isExclusive(holder)
	case keyword.PropertyNames:
		// Zod writes {"type": "string"} on every record.
		names := v.document.schemaOf(holder.Get("propertyNames")).only(keyword.String)
		isAnyString := len(names.variants) == 1 && !names.variants[0].isListed && names.variants[0].isPlain()
		allowsEveryName := isAnyString && len(names.unknown) == 0
		return v.typ == keyword.Object && !allowsEveryName
	default:
		return k.AppliesTo()&v.typ != 0
	}
}

// mentionsInOpaque reports whether an opaque constraint may name a member.
func (v *variant) mentionsInOpaque(name string) bool {
	return v.typ == keyword.Object && slices.ContainsFunc(v.opaque(), func(c constraint) bool {
		if c.keyword == keyword.OneOf {
			return false // its branches are variants
		}
		return slices.ContainsFunc(c.keys(), func(key string) bool {
			text := c.holder.Get(key).Raw()
			v.document.budget.spend(len(text) / 100)
			return strings.Contains(text, jsontree.Quote(name)) || strings.Contains(text, `"$ref"`)
		})
	})
}

func (c *comparison) compareOpaque(at *location) {
	removed, added := slices.Clone(at.pair.before.opaque()), slices.Clone(at.pair.after.opaque())
	removed = slices.DeleteFunc(removed, func(old constraint) bool {
		same := slices.IndexFunc(added, func(current constraint) bool { return c.equality.sameConstraint(old, current) })
		if same >= 0 {
			added = slices.Delete(added, same, same+1)
		}
		return same >= 0
	})
	isOneOf := func(c constraint) bool { return c.keyword == keyword.OneOf }
	addsHarmfulOneOf := slices.ContainsFunc(added, isOneOf) && !c.isHarmless(narrows)
	removesHarmfulOneOf := slices.ContainsFunc(removed, isOneOf) && !c.isHarmless(widens)
	at.mayOverlap = at.mayOverlap || addsHarmfulOneOf || removesHarmfulOneOf
	for _, current := range added {
		replaced := slices.IndexFunc(removed, func(old constraint) bool { return old.keyword == current.keyword })
		if replaced < 0 {
			message := describeKeywordChange(jsontree.Node{}, current.member())
			candidates := at.pair.before.samplesThatBreak(current, at.after)
			c.classifyOpaque(at, current, difference{message: message, direction: narrows, candidates: candidates})
			continue
		}
		c.reportReplaced(at, removed[replaced], current)
		removed = slices.Delete(removed, replaced, replaced+1)
	}
	for _, old := range removed {
		message := describeKeywordChange(old.member(), jsontree.Node{})
		candidates := at.pair.after.samplesThatBreak(old, at.before)
		c.classifyOpaque(at, old, difference{message: message, direction: widens, candidates: candidates})
	}
}

// classifyOpaque reports a constraint that only one version has.
func (c *comparison) classifyOpaque(at *location, changed constraint, d difference) {
	unconstrained := at.pair.before
	if d.direction == widens {
		unconstrained = at.pair.after
	}
	if unconstrained.implies(changed) {
		return
	}
	// Beside additionalProperties, a pattern lets keys in as well as it keeps values out.
	narrowsAndWidens := changed.keyword == keyword.PatternProperties && changed.holder.Has("additionalProperties")
	if narrowsAndWidens && c.isHarmless(d.direction) {
		c.add(at, Unsure, d.message)
	} else {
		c.classify(at, d)
	}
}

// implies reports whether the variant's type alone meets a constraint, as every integer is a multiple of 1 or of 0.5.
func (v *variant) implies(c constraint) bool {
	return v.typ == keyword.Integer && c.keyword == keyword.MultipleOf && isMultiple(big.NewRat(1, 1), validate.Exact(c.member()))
}

func isMultiple(value, step *big.Rat) bool { return new(big.Rat).Quo(value, step).IsInt() }

func (c *comparison) reportReplaced(at *location, before, after constraint) {
	if at.pair.before.implies(after) && at.pair.after.implies(before) {
		return
	}
	message := describeKeywordChange(before.member(), after.member())
	if len(after.keys()) != 1 {
		message = "The keyword " + after.keyword.String() + ", or one that it depends on, changed."
	}
	writer, reader := writerAndReader(c.role, before, after)
	writerVariant, _ := writerAndReader(c.role, at.pair.before, at.pair.after)
	_, readerSchema := writerAndReader(c.role, at.before, at.after)
	switch {
	case after.keyword == keyword.Pattern:
		// Validators differ too much in their regular expressions to rest a verdict on the gap between two.
		c.add(at, Unsure, message)
	case after.keyword == keyword.MultipleOf && isMultiple(validate.Exact(writer.member()), validate.Exact(reader.member())):
		c.add(at, Compatible, message)
	default:
		c.classify(at, difference{message: message, direction: c.harmful(), candidates: writerVariant.samplesThatBreak(reader, readerSchema)})
	}
}

// samplesThatBreak yields the variant's samples that the other version refuses because of one constraint.
func (v *variant) samplesThatBreak(c constraint, other *schema) iter.Seq[string] {
	isCause := func(violation validate.Violation) bool {
		return slices.ContainsFunc(c.keys(), func(key string) bool { return c.holder.Get(key).Contains(violation.Constraint) })
	}
	d := other.document
	return func(yield func(string) bool) {
		for sample := range v.samples() {
			violations := d.validator.Check(d.root, c.holder, jsontree.Parse(sample).Root())
			if slices.ContainsFunc(violations, isCause) && !yield(sample) {
				return
			}
		}
	}
}
