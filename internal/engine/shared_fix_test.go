package engine_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"tooldef/internal/config"
	"tooldef/internal/engine"
	"tooldef/internal/fix"
	"tooldef/internal/tooldoc"
)

// In source code each fix is planned to see whether it can be written, so a fix that n findings share could cost n².
func TestSharedFixAllocatesInLineWithItsFindings(t *testing.T) {
	for name, c := range map[string]struct{ schema, member string }{
		"references":         {`"properties": {%s}, "$defs": {"A": {"type": "string"}}`, `"p%d": {"$ref": "#/$defs/A"}`},
		"unused definitions": {`"properties": {}, "$defs": {%s}`, `"D%d": {"type": "string"}`},
	} {
		allocated := func(count int) uint64 {
			members := make([]string, count)
			for i := range members {
				members[i] = fmt.Sprintf(c.member, i)
			}
			source := `T = {"name": "a", "input_schema": {"type": "object", ` + fmt.Sprintf(c.schema, strings.Join(members, ", ")) + "}}"
			analysis := engine.Analyze(source, config.Settings{Document: tooldoc.Options{Filename: "a.py"}})
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			fixed, err := analysis.Fix(fix.Selection{Unsafe: true})
			runtime.ReadMemStats(&after)
			if err != nil || strings.Contains(fixed.After.Source(), "$defs") {
				t.Fatalf("%s: the definitions are still there: %v", name, err)
			}
			return after.TotalAlloc - before.TotalAlloc
		}
		if small, large := allocated(100), allocated(1000); large > 30*small {
			t.Errorf("%s: ten times the input allocates %d bytes in place of %d", name, large, small)
		}
	}
}
