package provider

// Shape is how a tool is written.
type Shape string

// The shapes. The zero Shape is one that is not known.
const (
	AnthropicShape Shape = "anthropic"
	OpenAIShape    Shape = "openai"
	ResponsesShape Shape = "openai-responses"
	GeminiShape    Shape = "gemini"
	MCPShape       Shape = "mcp"
	BedrockShape   Shape = "bedrock"
)

// Shapes lists every shape, in the order in which they win a tie.
var Shapes = []Shape{AnthropicShape, OpenAIShape, ResponsesShape, GeminiShape, MCPShape, BedrockShape}

// Owner returns the provider that defines the shape.
func (s Shape) Owner() Target {
	if s == ResponsesShape {
		return OpenAI
	}
	return Target(s)
}

// SchemaKey returns the key under which the shape holds a tool's schema.
func (s Shape) SchemaKey() string {
	switch s {
	case AnthropicShape:
		return "input_schema"
	case MCPShape, BedrockShape:
		return "inputSchema"
	default:
		return "parameters"
	}
}

// Title names the shape in a message.
func (s Shape) Title() string {
	switch s {
	case OpenAIShape:
		return "OpenAI Chat"
	case ResponsesShape:
		return "OpenAI Responses"
	default:
		return s.Owner().Title()
	}
}
