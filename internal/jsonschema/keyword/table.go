package keyword

// The keywords of JSON Schema 2020-12, with the older and OpenAPI ones that tool files hold. A Set has room for no more.
const (
	Unknown Keyword = iota
	Dialect
	ID
	Ref
	Anchor
	DynamicRef
	DynamicAnchor
	RecursiveRef
	RecursiveAnchor
	Vocabulary
	Comment
	Defs
	Definitions
	Type
	Title
	Description
	Default
	Examples
	Deprecated
	ReadOnly
	WriteOnly
	Enum
	Const
	Nullable
	Properties
	Required
	AdditionalProperties
	PatternProperties
	PropertyNames
	MinProperties
	MaxProperties
	DependentRequired
	DependentSchemas
	Dependencies
	UnevaluatedProperties
	Items
	PrefixItems
	AdditionalItems
	UnevaluatedItems
	MinItems
	MaxItems
	UniqueItems
	Contains
	MinContains
	MaxContains
	Format
	Pattern
	MinLength
	MaxLength
	ContentEncoding
	ContentMediaType
	ContentSchema
	Minimum
	Maximum
	ExclusiveMinimum
	ExclusiveMaximum
	MultipleOf
	AnyOf
	OneOf
	AllOf
	Not
	If
	Then
	Else
	// Count is the number of keywords, with Unknown.
	Count
)

var table = [Count]entry{
	Dialect:               {"$schema", TakesText, AnyType, "The version of JSON Schema that the schema is written in."},
	ID:                    {"$id", TakesText, AnyType, "A URI that names this schema, and the base for references inside it."},
	Ref:                   {"$ref", TakesText, AnyType, "Applies the schema at another place, such as #/$defs/Address."},
	Anchor:                {"$anchor", TakesText, AnyType, "A plain name by which a reference can point here."},
	DynamicRef:            {"$dynamicRef", TakesText, AnyType, "A reference whose target is chosen while validating."},
	DynamicAnchor:         {"$dynamicAnchor", TakesText, AnyType, "A target for $dynamicRef."},
	RecursiveRef:          {"$recursiveRef", TakesText, AnyType, "Draft 2019-09's form of $dynamicRef."},
	RecursiveAnchor:       {"$recursiveAnchor", TakesText, AnyType, "Draft 2019-09's form of $dynamicAnchor."},
	Vocabulary:            {"$vocabulary", TakesFlagMap, AnyType, "The vocabularies that a meta-schema uses."},
	Comment:               {"$comment", TakesText, AnyType, "A note for maintainers. The model reads it too."},
	Defs:                  {"$defs", TakesSchemaMap, AnyType, "Named schemas for $ref to point at."},
	Definitions:           {"definitions", TakesSchemaMap, AnyType, "Draft-07's form of $defs."},
	Type:                  {"type", TakesTypeNames, AnyType, "The JSON type of the value."},
	Title:                 {"title", TakesText, AnyType, "A short label."},
	Description:           {"description", TakesText, AnyType, "Tells the model what the value means and how to choose it."},
	Default:               {"default", TakesAnyValue, AnyType, "The value to assume when this one is left out. The provider does not fill it in."},
	Examples:              {"examples", TakesList, AnyType, "Sample values."},
	Deprecated:            {"deprecated", TakesFlag, AnyType, "Marks the value as one to avoid."},
	ReadOnly:              {"readOnly", TakesFlag, AnyType, "Marks the value as one that its owner sets."},
	WriteOnly:             {"writeOnly", TakesFlag, AnyType, "Marks the value as one that is never sent back."},
	Enum:                  {"enum", TakesList, AnyType, "The only values allowed."},
	Const:                 {"const", TakesAnyValue, AnyType, "The one value allowed."},
	Nullable:              {"nullable", TakesAnyValue, AnyType, "OpenAPI 3.0's way to allow null. JSON Schema gives it no meaning."},
	Properties:            {"properties", TakesSchemaMap, Object, "A schema for each named member of the object."},
	Required:              {"required", TakesNameList, Object, "The members that must be present. All others are optional."},
	AdditionalProperties:  {"additionalProperties", TakesSchema, Object, "The schema for members that properties does not name. false forbids them."},
	PatternProperties:     {"patternProperties", TakesSchemaMap, Object, "A schema for the members whose names match each pattern."},
	PropertyNames:         {"propertyNames", TakesSchema, Object, "A schema for the names of the members."},
	MinProperties:         {"minProperties", TakesCount, Object, "The least number of members."},
	MaxProperties:         {"maxProperties", TakesCount, Object, "The greatest number of members."},
	DependentRequired:     {"dependentRequired", TakesNameListMap, Object, "Members that become required when another is present."},
	DependentSchemas:      {"dependentSchemas", TakesSchemaMap, Object, "A schema that applies when a member is present."},
	Dependencies:          {"dependencies", TakesDependencyMap, Object, "Draft-07's form of dependentRequired and dependentSchemas."},
	UnevaluatedProperties: {"unevaluatedProperties", TakesSchema, Object, "The schema for members that no other keyword covered."},
	Items:                 {"items", TakesSchema, Array, "The schema for each element."},
	PrefixItems:           {"prefixItems", TakesSchemaList, Array, "A schema for each of the first elements, in order."},
	AdditionalItems:       {"additionalItems", TakesAnyValue, Array, "Draft-07's schema for the elements after a tuple."},
	UnevaluatedItems:      {"unevaluatedItems", TakesSchema, Array, "The schema for elements that no other keyword covered."},
	MinItems:              {"minItems", TakesCount, Array, "The least number of elements."},
	MaxItems:              {"maxItems", TakesCount, Array, "The greatest number of elements."},
	UniqueItems:           {"uniqueItems", TakesFlag, Array, "Whether all elements must differ."},
	Contains:              {"contains", TakesSchema, Array, "A schema that some element must match."},
	MinContains:           {"minContains", TakesCount, Array, "The least number of elements that match contains."},
	MaxContains:           {"maxContains", TakesCount, Array, "The greatest number of elements that match contains."},
	Format:                {"format", TakesText, AnyType, "A well-known form of the value, such as date-time or email."},
	Pattern:               {"pattern", TakesText, String, "An ECMA-262 regular expression that must match somewhere in the string."},
	MinLength:             {"minLength", TakesCount, String, "The least number of characters."},
	MaxLength:             {"maxLength", TakesCount, String, "The greatest number of characters."},
	ContentEncoding:       {"contentEncoding", TakesText, String, "How binary data is encoded in the string, such as base64."},
	ContentMediaType:      {"contentMediaType", TakesText, String, "The media type of the string's content."},
	ContentSchema:         {"contentSchema", TakesSchema, String, "The schema of the string's decoded content."},
	Minimum:               {"minimum", TakesNumeral, Numeric, "The least value allowed."},
	Maximum:               {"maximum", TakesNumeral, Numeric, "The greatest value allowed."},
	ExclusiveMinimum:      {"exclusiveMinimum", TakesNumeral, Numeric, "The value must be greater than this."},
	ExclusiveMaximum:      {"exclusiveMaximum", TakesNumeral, Numeric, "The value must be less than this."},
	MultipleOf:            {"multipleOf", TakesPositive, Numeric, "The value must be a multiple of this."},
	AnyOf:                 {"anyOf", TakesSchemaList, AnyType, "The value must match at least one of these schemas."},
	OneOf:                 {"oneOf", TakesSchemaList, AnyType, "The value must match exactly one of these schemas."},
	AllOf:                 {"allOf", TakesSchemaList, AnyType, "The value must match all of these schemas."},
	Not:                   {"not", TakesSchema, AnyType, "The value must not match this schema."},
	If:                    {"if", TakesSchema, AnyType, "Chooses whether then or else applies."},
	Then:                  {"then", TakesSchema, AnyType, "Applies when the value matches if."},
	Else:                  {"else", TakesSchema, AnyType, "Applies when the value does not match if."},
}
