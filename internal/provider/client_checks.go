package provider

// GeminiOpenAPI is the mode of Gemini in which a schema goes into its parameters field.
const GeminiOpenAPI Target = "gemini-openapi"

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
