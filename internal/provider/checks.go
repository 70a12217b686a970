package provider

// Check is a kind of constraint. A rule asks about it, and the data files answer.
type Check string

// Checks on a tool's name and outline.
const (
	MissingName      Check = "missing-name"
	NameCharacters   Check = "name-characters" // Characters, First
	NameLength       Check = "name-length"     // Limit
	DuplicateName    Check = "duplicate-name"
	BuiltinNameClash Check = "built-in-name-clash"
	EmptyDescription Check = "empty-description"
	MissingSchema    Check = "missing-schema"
	TwoSchemas       Check = "two-schemas"
	ToolKeys         Check = "tool-keys" // Keys are the known ones; the verdict is on any other
	FieldValue       Check = "field-value"
	NullField        Check = "null-field" // null for a setting of a built-in tool, where its schema has none
	ToolType         Check = "tool-type"
	ForeignTool      Check = "foreign-tool"
	ToolList         Check = "tool-list"
	EmptyList        Check = "empty-list"
	ToolCount        Check = "tool-count" // Limit
)

// Checks on a schema.
const (
	RootType           Check = "root-type"
	EmptyRoot          Check = "empty-root"
	RootProperties     Check = "root-properties"
	RootKeyword        Check = "root-keyword" // Values
	PropertyKey        Check = "property-key" // Characters, First, Limit
	InvalidSchema      Check = "invalid-schema"
	DeclaredOldForm    Check = "declared-old-form" // an old form under a $schema that allows it
	UnknownType        Check = "unknown-type"
	InvalidID          Check = "invalid-id"
	NestedID           Check = "nested-id"
	Untyped            Check = "untyped" // Values are the keywords that make a type needless
	TypeList           Check = "type-list"
	BooleanSchema      Check = "boolean-schema" // Values: "root-property" or "any"
	ArrayItems         Check = "array-items"
	WrongTypeKeyword   Check = "wrong-type-keyword" // Values
	UndeclaredRequired Check = "undeclared-required"
	OptionalProperty   Check = "optional-property"
	OpenObject         Check = "open-object"
	Keywords           Check = "keywords"       // Values
	OtherKeywords      Check = "other-keywords" // the verdict is on every key outside Values
	UnknownKeywords    Check = "unknown-keywords"
	Formats            Check = "formats"   // the verdict is on every format outside Values
	MinItems           Check = "min-items" // Limit
	InvalidPattern     Check = "invalid-pattern"
	PatternFeature     Check = "pattern-feature" // Values
	EnumMember         Check = "enum-member"     // Values are types, "empty-string", "line-break" or "double-quote"
	EnumType           Check = "enum-type"       // Values: "type-list" or "non-string"
	DanglingRef        Check = "dangling-ref"
	ExternalRef        Check = "external-ref"
	InnerRef           Check = "inner-ref" // a target that is neither the root nor one of its definitions
	RecursiveRef       Check = "recursive-ref"
	RootRef            Check = "root-ref"      // "$ref": "#" outside the definitions
	RequiredLoop       Check = "required-loop" // a cycle of references with no optional step
	HugeBound          Check = "huge-bound"    // a bound beyond 64-bit integers
	Repetitions        Check = "repetitions"   // Limit, on the keywords in Values
	ImplicitStrict     Check = "implicit-strict"
	Siblings           Check = "siblings" // Values are keywords that must stand alone
	AllOfMembers       Check = "all-of-members"
)

// Limits on strict tools. Each uses Limit.
const (
	StrictTools      Check = "strict-tools"
	OptionalInAll    Check = "optional-in-request"
	UnionsInAll      Check = "unions-in-request"
	OptionalInOne    Check = "optional-in-tool"
	UnionsInOne      Check = "unions-in-tool"
	PropertyCount    Check = "property-count"
	NestingDepth     Check = "nesting-depth"
	EnumValueCount   Check = "enum-value-count"
	SchemaTextLength Check = "schema-text-length"
	LongEnumValues   Check = "long-enum-values" // the size from which LongEnumLength binds
	LongEnumLength   Check = "long-enum-length"
)

// Checks on built-in tools and on the request around the tools.
const (
	BuiltinTool            Check = "built-in"         // Values are its types, with Name, Keys and Required; the verdict is on any other key
	AlternativeKeys        Check = "alternative-keys" // the built-in tools in Values need exactly one of Keys
	BuiltinModel           Check = "built-in-model"   // Values are types, with Instead
	AdvisorModel           Check = "advisor-model"    // Values are the models that may not advise
	StrictModel            Check = "strict-model"
	ReservedNamespace      Check = "reserved-namespace" // Values
	Country                Check = "country"            // Values, in user_location
	DomainLists            Check = "domain-lists"
	ToolsetConfig          Check = "toolset-config" // Values are types, Keys their members, Name a reserved name
	ToolsetServer          Check = "toolset-server"
	UnusedServer           Check = "unused-server"
	ServerCount            Check = "server-count" // Limit
	ToolReference          Check = "tool-reference"
	SettingConflict        Check = "setting-conflict"  // Values are "function" or types, or nil for all; Setting, Equals, Instead
	MixedTools             Check = "mixed-tools"       // the types in Values beside functions, unless Setting is true
	CacheBreakpoints       Check = "cache-breakpoints" // Limit
	CacheOrder             Check = "cache-order"
	DeferredCache          Check = "deferred-cache"
	AllDeferred            Check = "all-deferred"
	DeferredWithoutSearch  Check = "deferred-without-search" // Name is the search tool's type
	SearchWithoutDeferred  Check = "search-without-deferred" // Name
	DeferredCount          Check = "deferred-count"          // Limit
	InputExamples          Check = "input-examples"
	CallerRecursion        Check = "caller-recursion"
	CallerConflict         Check = "caller-conflict"
	CallerModel            Check = "caller-model"
	ImpliedCaller          Check = "implied-caller" // code calls the types in Values, in a tool with Name and the type Instead or later
	ChoiceForm             Check = "choice-form"    // Values are its keys; Name is the field that holds its schema
	ChoiceUndeclared       Check = "choice-undeclared"
	ChoiceThinking         Check = "choice-thinking"
	ChoiceModel            Check = "choice-model"
	NamedChoiceModel       Check = "named-choice-model"
	ChoiceWithoutFunctions Check = "choice-without-functions"
	ChoiceNoTokens         Check = "choice-no-tokens"
	ChoiceUncallable       Check = "choice-uncallable"
	ListResult             Check = "list-result"
	OutputRoot             Check = "output-root"
	DanglingOutputRef      Check = "dangling-output-ref"
	HeaderParameter        Check = "header-parameter"
	IconScheme             Check = "icon-scheme" // the verdict is on every scheme outside Values
	MetaKey                Check = "meta-key"
)

// Checks on what an MCP client or a local runtime refuses.
const (
	ToolsInClient Check = "tools-in-client" // Limit, on all of a client's servers together
	SchemaBytes   Check = "schema-bytes"    // Limit
	OutputDialect Check = "output-dialect"  // an output schema that declares a draft before 2020-12
)

// Checks on what one changes without a word. The tool is taken, so their verdict is Accepted.
const (
	NameCut              Check = "name-cut"         // Limit, Prefix, ServerLimit
	DescriptionCut       Check = "description-cut"  // Limit
	DroppedKeywords      Check = "dropped-keywords" // Values
	DroppedAtRoot        Check = "dropped-at-root"  // Values
	KeptKeywords         Check = "kept-keywords"    // below the root all but Values are dropped, except under the keyword Name
	DroppedOptionalUnion Check = "dropped-optional-union"
)
