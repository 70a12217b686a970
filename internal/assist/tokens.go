package assist

import "tooldef/internal/tooldoc"

// EstimateTokens guesses how many tokens a tool takes.
func EstimateTokens(t *tooldoc.Tool) int { return tooldoc.EstimateTokens(t.Node) }
