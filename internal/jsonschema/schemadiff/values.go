package schemadiff

import (
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/validate"
	"tooldef/internal/jsontree"
	"tooldef/internal/wording"
)

// compareNullable reports nullable where it came or went. What it means depends on the validator.
func (c *comparison) compareNullable(at *place) {
	writer, reader := writerAndReader(c.role, at.before, at.after)
	at.isConditional = at.isConditional || reader.saysNullable()
	if writer.saysNullable() && !reader.saysNullable() && reader.checkText("null") != accepted {
		verb := "removed"
		if c.role == Output {
			verb = "added"
		}
		c.add(at, Unsure, "nullable was "+verb+", which some validators read as allowing null and others ignore.")
	}
}

// compareTypes reports the types that only one version has. Integer against number is left to compareFractions.
func (c *comparison) compareTypes(at *place) {
	writer, reader := writerAndReader(c.role, at.before, at.after)
	lost, gained := familiesOnlyIn(writer, reader), familiesOnlyIn(reader, writer)
	if lost == 0 && gained == 0 {
		return
	}
	message := describeTypeChange(at.before, at.after)
	if lost == 0 {
		c.add(at, Compatible, message)
		return
	}
	losesStrings := len(writer.only(lost&keyword.String).unlisted()) > 0 // even if we can match no pattern
	c.judge(at, difference{message: message, direction: c.harmful(), candidates: writer.only(lost).samples(), isEvident: losesStrings})
}

func describeTypeChange(before, after *schema) string {
	removed, added := before.types()&familiesOnlyIn(before, after), after.types()&familiesOnlyIn(after, before)
	isEverAny := before.types().Widened() == keyword.AnyType || after.types().Widened() == keyword.AnyType
	switch {
	case removed == 0 && !isEverAny:
		return "Its type may now be " + nameTypes(added) + "."
	case added == 0 && !isEverAny:
		return "Its type may no longer be " + nameTypes(removed) + "."
	}
	return "Its type changed from " + nameTypes(before.types()) + " to " + nameTypes(after.types()) + "."
}

func familiesOnlyIn(s, other *schema) (types keyword.Types) {
	for _, family := range families {
		if s.types()&family != 0 && other.types()&family == 0 {
			types |= family
		}
	}
	return types
}

func nameTypes(types keyword.Types) string {
	switch {
	case types == 0:
		return "nothing"
	case types.Widened() == keyword.AnyType:
		return "any"
	case types&keyword.Number != 0:
		types &^= keyword.Integer
	}
	return wording.List(types.Names(), "or")
}

func (c *comparison) compareFractions(at *place) {
	before, after := at.pair.before, at.pair.after
	if before.typ == after.typ {
		return
	}
	d := difference{message: "Its type changed from integer to number.", direction: widens, candidates: after.fractions()}
	if before.typ == keyword.Number {
		d = difference{message: "Its type changed from number to integer.", direction: narrows, candidates: before.fractions()}
	}
	c.judge(at, d)
}

// compareListedValues compares the values of enum and const, in one family of types.
func (c *comparison) compareListedValues(at *place, before, after *schema) {
	beforeIsList, afterIsList := len(before.unlisted()) == 0, len(after.unlisted()) == 0
	if !beforeIsList && afterIsList {
		message := "It is now limited to " + showValues(after.listedValues(), "or") + "."
		c.judge(at, difference{message: message, direction: narrows, candidates: before.samples()})
	}
	if beforeIsList && !afterIsList {
		message := "It is no longer limited to " + showValues(before.listedValues(), "or") + "."
		c.judge(at, difference{message: message, direction: widens, candidates: after.samples()})
	}
	removed, perhapsRemoved := valuesOnlyIn(before, after)
	added, perhapsAdded := valuesOnlyIn(after, before)
	if removed != nil {
		message := "It no longer allows " + showValues(removed, "or") + "."
		c.judge(at, difference{message: message, direction: narrows, candidates: rawValues(removed)})
	}
	if added != nil {
		message := "It now allows " + showValues(added, "and") + "."
		c.judge(at, difference{message: message, direction: widens, candidates: rawValues(added)})
	}
	atRisk, _ := writerAndReader(c.role, perhapsRemoved, perhapsAdded)
	if atRisk != nil && !c.equality.sameSchemas(before, after) {
		c.add(at, Unsure, "It cannot be told whether both versions allow "+showValues(atRisk, "and")+".")
	}
}

// valuesOnlyIn returns the values that a schema lists and accepts and the other refuses, and those for which that is open.
func valuesOnlyIn(s, other *schema) (certain, possible []jsontree.Node) {
	check, checkOther := s.listChecker(), other.listChecker()
	for _, value := range s.listedValues() {
		there := checkOther(value)
		if there == accepted {
			continue
		}
		if here := check(value); here == accepted && there == refused {
			certain = append(certain, value)
		} else if here != refused {
			possible = append(possible, value)
		}
	}
	return certain, possible
}

func (s *schema) listedValues() (values []jsontree.Node) {
	seen := map[string]bool{}
	for _, v := range s.variants {
		s.document.budget.spend(len(v.values))
		for _, value := range v.values {
			if text := value.Canonical(); !seen[text] {
				seen[text] = true
				values = append(values, value)
			}
		}
	}
	return values
}

// listChecker returns check with a short cut for plain lists, since the validator would search one for every value.
func (s *schema) listChecker() func(jsontree.Node) outcome {
	plain, isComplete := map[string]bool{}, true
	for _, v := range s.variants {
		if !v.isListed || !v.isPlain() {
			isComplete = false
			continue
		}
		for text := range v.lists {
			plain[text] = true
		}
	}
	return func(value jsontree.Node) outcome {
		switch {
		case plain[value.Canonical()]:
			return accepted
		case isComplete:
			return refused
		}
		return s.check(value)
	}
}

func showValues(values []jsontree.Node, conjunction string) string {
	const limit = 8
	var shown []string
	for _, value := range values[:min(len(values), limit)] {
		shown = append(shown, validate.Show(value))
	}
	if len(values) > limit {
		shown = append(shown, wording.Count(len(values)-limit, "other value"))
	}
	return wording.List(shown, conjunction)
}
