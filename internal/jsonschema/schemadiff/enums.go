package schemadiff

import "tooldef/internal/jsontree"

// compareListedValues compares the values of enum and const, in one group of types.
func (c *comparison) compareListedValues(at *location, before, after *schema) {
	beforeIsList, afterIsList := len(before.unlisted()) == 0, len(after.unlisted()) == 0
	if !beforeIsList && afterIsList {
		message := "It is now limited to " + showValues(after.listedValues(), "or") + "."
		c.classify(at, difference{message: message, direction: narrows, candidates: before.samples()})
	}
	if beforeIsList && !afterIsList {
		message := "It is no longer limited to " + showValues(before.listedValues(), "or") + "."
		c.classify(at, difference{message: message, direction: widens, candidates: after.samples()})
	}
	removed, perhapsRemoved := valuesOnlyIn(before, after)
	added, perhapsAdded := valuesOnlyIn(after, before)
	if removed != nil {
		message := "It no longer allows " + showValues(removed, "or") + "."
		c.classify(at, difference{message: message, direction: narrows, candidates: rawValues(removed)})
	}
	if added != nil {
		message := "It now allows " + showValues(added, "and") + "."
		c.classify(at, difference{message: message, direction: widens, candidates: rawValues(added)})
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
		inOther := checkOther(value)
		if inOther == accepted {
			continue
		}
		if inOwn := check(value); inOwn == accepted && inOther == refused {
			certain = append(certain, value)
		} else if inOwn != refused {
			possible = append(possible, value)
		}
	}
	return certain, possible
}

func (s *schema) listedValues() (values []jsontree.Node) {
	for _, v := range s.variants {
		values = append(values, v.values...)
	}
	s.document.budget.spend(len(values))
	return without(values, nil)
}

// listChecker returns check with a short cut for plain lists, since the validator would search one for every value.
func (s *schema) listChecker() func(jsontree.Node) outcome {
	plain, isComplete := map[string]bool{}, true
	for _, v := range s.variants {
		if !v.isListed || !v.isPlain() {
			isComplete = false
			continue
		}
		for text := range v.valueSet {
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

// without returns the distinct values that are not among the others.
func without(values, others []jsontree.Node) (rest []jsontree.Node) {
	seen := map[string]bool{}
	for _, other := range others {
		seen[other.Canonical()] = true
	}
	for _, value := range values {
		if text := value.Canonical(); !seen[text] {
			seen[text] = true
			rest = append(rest, value)
		}
	}
	return rest
}
