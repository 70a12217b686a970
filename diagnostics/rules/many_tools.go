package rules

import (
	"fmt"

	"tooldef/diagnostics"
	"tooldef/internal/provider"
)

func init() {
	register(&diagnostics.Rule{
		Name:    "many-tools",
		Summary: "More than a dozen tools are loaded at once",
		Why: "The model picks the right tool less often as the list grows; Anthropic puts the limit at 30 to 50. " +
			"Deferred tools do not count.",
		Severity: diagnostics.Hint,
		Document: checkManyTools,
	})
}

const comfortableToolCount = 12

func checkManyTools(p *diagnostics.Pass) {
	loaded := 0
	for t := range p.Doc.Sent() {
		if !t.IsDeferred() {
			loaded++
		}
	}
	if tooMany, _ := p.Doc.Profile.Over(provider.ToolCount, loaded); loaded <= comfortableToolCount || tooMany.Exists() {
		return
	}
	remedy := "Merge related tools, or offer fewer at a time"
	if p.Doc.Shape.HasKey("defer_loading") {
		remedy = "Merge related tools, or defer the rare ones with defer_loading"
	}
	p.Report(diagnostics.Finding{
		At:      wholeList(p.Doc),
		Problem: fmt.Sprintf("%d tools are loaded at once, which is more than %d", loaded, comfortableToolCount),
		Effect:  "the model may pick the wrong one: accuracy falls as the list grows",
		Remedy:  remedy,
	})
}
