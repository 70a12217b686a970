package validate

import (
	"math"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
)

func (v *Validator) checkArray(k keyword.Keyword, constraint, array jsontree.Node) (result outcome) {
	schema := constraint.Parent()
	switch k {
	case keyword.MinItems:
		return v.require(float64(array.Len()) >= constraint.Float(), constraint, array)
	case keyword.MaxItems:
		return v.require(float64(array.Len()) <= constraint.Float(), constraint, array)
	case keyword.PrefixItems:
		item, element := constraint.First(), array.First()
		for item.Exists() && element.Exists() {
			result = max(result, v.check(item, element))
			item, element = item.Next(), element.Next()
		}
	case keyword.Items:
		prefix := schema.Get("prefixItems").Len()
		for element := range array.Children() {
			if element.Index() >= prefix {
				result = max(result, v.check(constraint, element))
			}
		}
	case keyword.UniqueItems:
		seen := map[string]bool{}
		for element := range array.Children() {
			v.steps++
			seen[element.Canonical()] = true
		}
		return v.require(constraint.IsFalse() || len(seen) == array.Len(), constraint, array)
	case keyword.Contains:
		var counts outcomeCounts
		for element := range array.Children() {
			counts[v.try(constraint, element)]++
		}
		return v.requireCount(counts, countOr(schema.Get("minContains"), 1), countOr(schema.Get("maxContains"), math.MaxInt32),
			constraint, array)
	default:
	}
	return result
}

func countOr(count jsontree.Node, fallback int) int {
	if !count.Is(jsontree.Number) {
		return fallback
	}
	return int(min(count.Float(), math.MaxInt32))
}

func (v *Validator) checkObject(k keyword.Keyword, constraint, object jsontree.Node) (result outcome) {
	switch k {
	case keyword.MinProperties:
		return v.require(float64(object.Len()) >= constraint.Float(), constraint, object)
	case keyword.MaxProperties:
		return v.require(float64(object.Len()) <= constraint.Float(), constraint, object)
	case keyword.Required:
		return v.checkRequired(constraint, object)
	case keyword.DependentRequired, keyword.DependentSchemas:
		for dependency := range constraint.Children() {
			v.steps++
			switch {
			case !object.Has(dependency.Key()):
			case k == keyword.DependentRequired:
				result = max(result, v.checkRequired(dependency, object))
			default:
				result = max(result, v.check(dependency, object))
			}
		}
	case keyword.Properties, keyword.PatternProperties, keyword.AdditionalProperties, keyword.PropertyNames:
		properties := constraint.Parent().Get("properties")
		v.steps += properties.Len()
		for member := range object.Children() {
			v.steps++
			result = max(result, v.checkMember(k, constraint, properties, member))
		}
	default:
	}
	return result
}

func (v *Validator) checkRequired(names, object jsontree.Node) (result outcome) {
	for name := range names.Elements() {
		v.steps++
		if name.Is(jsontree.String) && !object.Has(name.Str()) {
			result = v.fail(Violation{Node: object, Keyword: keyword.Required, Constraint: names, Missing: name.Str()})
		}
	}
	return result
}

func (v *Validator) checkMember(k keyword.Keyword, constraint, properties, member jsontree.Node) (result outcome) {
	property := properties.Get(member.Key())
	if !property.Exists() && v.Respell != nil {
		property = properties.Get(v.Respell(member.Key()))
	}
	switch {
	case k == keyword.PropertyNames:
		var counts outcomeCounts
		counts[v.try(constraint, jsontree.Parse(member.RawKey()).Root())]++
		return v.requireCount(counts, 1, 1, constraint, member)
	case k == keyword.Properties && property.Exists():
		return v.check(property, member)
	case k == keyword.Properties, k == keyword.AdditionalProperties && property.Exists():
		return valid
	}
	isCovered := false
	for patterned := range constraint.Parent().Get("patternProperties").Members() {
		v.steps++
		matches, known := v.matcher.Match(patterned.Key(), member.Key())
		isCovered = isCovered || matches || !known
		if !known {
			result = max(result, unsure)
		} else if matches && k == keyword.PatternProperties {
			result = max(result, v.check(patterned, member))
		}
	}
	switch {
	case k == keyword.PatternProperties, isCovered:
		return result
	case constraint.IsFalse():
		return v.require(false, constraint, member)
	}
	return v.check(constraint, member)
}
