// Package validate checks a JSON value against a 2020-12 schema, both as nodes, so that each fault has a place.
// It reports only what is certain: a keyword that it does not know, a malformed one, one that the declared draft reads
// otherwise, or a spent budget means silence.
package validate

import (
	"strings"

	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/pattern"
	"tooldef/internal/jsonschema/reference"
	"tooldef/internal/jsontree"
)

// MaxSteps bounds the work of one Validator, since references can make it grow exponentially.
const MaxSteps = 1_000_000

// maxViolations is more than anyone reads about one value.
const maxViolations = 100

// Violation is one way in which a value breaks a schema.
type Violation struct {
	// Node is the value at fault: for a missing member, the object; for a forbidden one, the member.
	Node jsontree.Node
	// Keyword is the one that failed, and Constraint its member in the schema. A false schema is Unknown.
	Keyword    keyword.Keyword
	Constraint jsontree.Node
	// Missing is the name that required asks for.
	Missing string
}

// Validator checks values. The zero Validator is ready. It is not safe for concurrent use.
type Validator struct {
	// Respell, if set, gives a second spelling to try for a key that properties lacks.
	Respell func(key string) string

	resolver    reference.Resolver
	draft       keyword.Draft
	matcher     pattern.Matcher
	steps       int
	depth       int
	speculative int // inside a branch whose failure is not yet a fault
	found       []Violation
}

// outcome is ordered so that the outcome of several constraints is their maximum.
type outcome uint8

const (
	valid outcome = iota
	unsure
	invalid
)

// outcomeCounts counts outcomes by their kind.
type outcomeCounts [invalid + 1]int

// Check returns the ways in which a value certainly breaks a schema. References resolve from root.
func (v *Validator) Check(root, schema, value jsontree.Node) []Violation {
	v.setRoot(root)
	v.found = nil
	v.check(schema, value)
	return v.found
}

// Accepts reports whether a value is valid for a schema, and whether that is known. References resolve from root.
func (v *Validator) Accepts(root, schema, value jsontree.Node) (isValid, isKnown bool) {
	v.setRoot(root)
	result := v.try(schema, value)
	return result == valid, result != unsure
}

func (v *Validator) setRoot(root jsontree.Node) {
	if v.resolver.Root != root {
		v.resolver, v.draft = reference.Resolver{Root: root}, keyword.DraftOf(root)
	}
}

func (v *Validator) fail(violation Violation) outcome {
	if v.speculative == 0 && len(v.found) < maxViolations {
		v.found = append(v.found, violation)
	}
	return invalid
}

func (v *Validator) require(holds bool, constraint, value jsontree.Node) outcome {
	if holds {
		return valid
	}
	return v.fail(Violation{Node: value, Keyword: keyword.Lookup(constraint.Key()), Constraint: constraint})
}

// try checks without reporting.
func (v *Validator) try(schema, value jsontree.Node) outcome {
	v.speculative++
	defer func() { v.speculative-- }()
	return v.check(schema, value)
}

func (v *Validator) check(schema, value jsontree.Node) (result outcome) {
	switch {
	case schema.IsTrue():
		return valid
	case schema.IsFalse():
		return v.fail(Violation{Node: value, Constraint: schema})
	case !v.canJudge(schema, value):
		return unsure
	}
	v.depth++
	defer func() { v.depth-- }()
	valueType := keyword.TypeOf(value)
	if declared := schema.Get("type"); declared.Exists() {
		// A value of the wrong type breaks most other keywords too, and one fault is enough.
		result = v.checkType(declared, value)
		if result == invalid {
			return result
		}
	}
	for constraint := range schema.Children() {
		v.steps++
		switch k := keyword.Lookup(constraint.Key()); {
		case k.AppliesTo()&valueType == 0, keyword.Annotations.Has(k):
		case !k.Fits(constraint):
			result = max(result, unsure)
		default:
			result = max(result, v.checkKeyword(k, constraint, value))
		}
	}
	return result
}

func (v *Validator) canJudge(schema, value jsontree.Node) bool {
	isBudgetSpent := v.steps > MaxSteps || v.depth > 2*jsontree.MaxDepth
	isOpenAPINull := value.Is(jsontree.Null) && schema.Get("nullable").IsTrue()
	isValue := value.IsNull() || value.IsSet()
	return schema.Is(jsontree.Object) && isValue && !isBudgetSpent && !isOpenAPINull && !v.dependsOnDraft(schema)
}

// dependsOnDraft reports whether the declared draft would pass over a keyword that 2020-12 applies.
// Which of the two a provider follows is not known.
func (v *Validator) dependsOnDraft(schema jsontree.Node) bool {
	if v.draft == keyword.Draft2020 {
		return false
	}
	hidesSiblings := v.draft <= keyword.Draft7 && schema.Has("$ref")
	const harmless = keyword.Annotations | keyword.Containers | 1<<keyword.Ref | 1<<keyword.Dialect | 1<<keyword.Unknown
	for key := range schema.Keys() {
		v.steps++
		k := keyword.Lookup(key)
		isHiddenByRef := hidesSiblings && !harmless.Has(k)
		if k.Since() > v.draft || isHiddenByRef {
			return true
		}
	}
	return false
}

// DeclaredTypes reads a type keyword, which Gemini writes in upper case. If any name is not a type, it returns none.
func DeclaredTypes(declared jsontree.Node) keyword.Types {
	types := keyword.TypeNamed(strings.ToLower(declared.Str()))
	for name := range declared.Elements() {
		if keyword.TypeNamed(name.Str()) == 0 {
			return 0
		}
		types |= keyword.TypeNamed(name.Str())
	}
	return types
}

func (v *Validator) checkType(declared, value jsontree.Node) outcome {
	types := DeclaredTypes(declared)
	if types == 0 {
		return unsure
	}
	return v.require(types.Accepts(value), declared, value)
}

func (v *Validator) checkKeyword(k keyword.Keyword, constraint, value jsontree.Node) outcome {
	switch k {
	case keyword.Ref:
		target, _ := v.resolver.Resolve(constraint.Str())
		return v.check(target, value)
	case keyword.Const:
		return v.require(jsontree.Equal(constraint, value), constraint, value)
	case keyword.Enum:
		return v.require(v.isListed(constraint, value), constraint, value)
	case keyword.AllOf, keyword.AnyOf, keyword.OneOf, keyword.Not, keyword.If:
		return v.checkLogic(k, constraint, value)
	case keyword.DynamicRef, keyword.RecursiveRef, keyword.UnevaluatedItems, keyword.UnevaluatedProperties, keyword.Dependencies:
		return unsure
	}
	switch k.AppliesTo() {
	case keyword.Numeric:
		return v.checkNumber(k, constraint, value)
	case keyword.String:
		return v.checkString(k, constraint, value)
	case keyword.Array:
		return v.checkArray(k, constraint, value)
	case keyword.Object:
		return v.checkObject(k, constraint, value)
	default:
		return valid
	}
}

func (v *Validator) isListed(list, value jsontree.Node) bool {
	want := value.Canonical()
	for allowed := range list.Children() {
		v.steps++
		isEqual := allowed.Kind() == value.Kind() && allowed.Canonical() == want
		mayBeAnything := keyword.TypeOf(allowed) == 0
		if isEqual || mayBeAnything {
			return true
		}
	}
	return false
}

func (v *Validator) checkLogic(k keyword.Keyword, constraint, value jsontree.Node) (result outcome) {
	var counts outcomeCounts
	switch k {
	case keyword.AllOf:
		for branch := range constraint.Children() {
			result = max(result, v.check(branch, value))
		}
		return result
	case keyword.If:
		condition := v.try(constraint, value)
		if condition == unsure {
			return unsure
		}
		branch := constraint.Parent().Get("then")
		if condition == invalid {
			branch = constraint.Parent().Get("else")
		}
		if branch.Exists() {
			return v.check(branch, value)
		}
		return valid
	case keyword.Not:
		counts[v.try(constraint, value)]++
		return v.requireCount(counts, 0, 0, constraint, value)
	}
	for branch := range constraint.Children() {
		counts[v.try(branch, value)]++
	}
	if k == keyword.OneOf {
		return v.requireCount(counts, 1, 1, constraint, value)
	}
	return v.requireCount(counts, 1, constraint.Len(), constraint, value)
}

// requireCount needs the number of valid outcomes to lie in a range, however the unsure ones fall.
func (v *Validator) requireCount(counts outcomeCounts, least, most int, constraint, value jsontree.Node) outcome {
	lowest, highest := counts[valid], counts[valid]+counts[unsure]
	switch {
	case highest < least || lowest > most:
		return v.require(false, constraint, value)
	case lowest >= least && highest <= most:
		return valid
	}
	return unsure
}
