// Package keyword is the vocabulary of JSON Schema: its keywords, what each takes and means, and its type names.
package keyword

import (
	"iter"
	"math/bits"
	"sync"
)

// Keyword is one key of a schema. Every key outside the vocabulary is Unknown.
type Keyword uint8

// Takes is the kind of value that the 2020-12 meta-schema demands of a keyword.
type Takes uint8

// The kinds of value.
const (
	TakesAnyValue Takes = iota
	TakesText
	TakesFlag
	TakesNumeral
	TakesPositive
	TakesCount
	TakesList
	TakesTypeNames
	TakesNameList
	TakesNameListMap
	TakesFlagMap
	TakesSchema
	TakesSchemaList
	TakesSchemaMap
	TakesDependencyMap
)

// String names the kind as a message would.
func (t Takes) String() string {
	return [...]string{
		"any value", "a string", "true or false", "a number", "a number above 0", "a whole number from 0", "an array",
		"a type name", "an array of names", "an object of name lists", "an object of booleans",
		"a schema", "an array of one or more schemas", "an object of schemas", "an object of schemas or name lists",
	}[t]
}

// IsScalar reports whether the value is a string, a boolean or a number.
func (t Takes) IsScalar() bool {
	return t == TakesText || t == TakesFlag || t == TakesNumeral || t == TakesPositive || t == TakesCount
}

// IsCollection reports whether the value is a list or a map whose entries are schemas, flags or lists of names.
func (t Takes) IsCollection() bool {
	return t == TakesNameListMap || t == TakesFlagMap || t == TakesSchemaList || t == TakesSchemaMap || t == TakesDependencyMap
}

type entry struct {
	name      string
	takes     Takes
	appliesTo Types
	meaning   string
}

// String returns the keyword as it is written.
func (k Keyword) String() string { return table[k].name }

// Takes returns the kind of value that the keyword needs.
func (k Keyword) Takes() Takes { return table[k].takes }

// AppliesTo returns the types that the keyword constrains.
func (k Keyword) AppliesTo() Types { return table[k].appliesTo }

// Meaning explains the keyword in a sentence or two.
func (k Keyword) Meaning() string { return table[k].meaning }

var byName = sync.OnceValue(func() map[string]Keyword {
	keywords := make(map[string]Keyword, Count)
	for k := range Known.All() {
		keywords[k.String()] = k
	}
	return keywords
})

// Lookup returns the keyword with the name, or Unknown.
func Lookup(name string) Keyword { return byName()[name] }

// Set is a set of keywords.
type Set uint64

// Sets that several features share.
const (
	// Known overflows, and so does not compile, once there are more keywords than a Set has bits.
	Known       = Set(1<<Count-1) &^ Set(1<<Unknown)
	Combinators = Set(1<<AnyOf | 1<<OneOf | 1<<AllOf)
	Containers  = Set(1<<Defs | 1<<Definitions)
	// Annotations never change which values a schema accepts.
	Annotations = Set(1<<Title | 1<<Description | 1<<Default | 1<<Examples | 1<<Deprecated | 1<<ReadOnly | 1<<WriteOnly | 1<<Comment)
	// Legacy keywords belong to older drafts or to OpenAPI.
	Legacy = Set(1<<Definitions | 1<<Dependencies | 1<<AdditionalItems | 1<<RecursiveRef | 1<<RecursiveAnchor | 1<<Nullable)
	// InPlace keywords hold schemas for the same value as their parent, not for a part of it.
	InPlace = Combinators | Set(1<<Not|1<<If|1<<Then|1<<Else|1<<DependentSchemas|1<<Dependencies)
	// Peers lead to the other schemas that describe the same value.
	Peers = InPlace | Set(1<<Ref)
)

// SetOf returns the set of the keywords.
func SetOf(keywords ...Keyword) (set Set) {
	for _, k := range keywords {
		set |= 1 << k
	}
	return set
}

// Has reports whether the keyword is in the set.
func (s Set) Has(k Keyword) bool { return s&(1<<k) != 0 }

// All yields the keywords in the set.
func (s Set) All() iter.Seq[Keyword] {
	return func(yield func(Keyword) bool) {
		for rest := s; rest != 0; rest &= rest - 1 { // this clears the lowest bit
			if !yield(Keyword(bits.TrailingZeros64(uint64(rest)))) {
				return
			}
		}
	}
}

// Names returns the names of the known keywords in the set.
func (s Set) Names() (names []string) {
	for k := range (s & Known).All() {
		names = append(names, k.String())
	}
	return names
}

// Names yields the name of every keyword.
func Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for k := range Known.All() {
			if !yield(k.String()) {
				return
			}
		}
	}
}
