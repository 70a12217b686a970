package provider

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

func TestDataIsWellFormed(t *testing.T) {
	keys := strings.Fields("check verdict when models limit values keys required name characters first error note source checked")
	conditions := []string{"strict", "parameters", "known-model"}
	for _, shape := range Shapes {
		conditions = append(conditions, string(shape))
	}
	for i, target := range Targets {
		source := *providers[i].source
		if !gjson.Valid(source) || !strings.EqualFold(target.Title(), string(target)) {
			t.Fatalf("%s: the data is not JSON, or is another provider's", target)
		}
		for n, raw := range gjson.Get(source, "facts").Array() {
			fact := target.Facts()[n]
			_, dateErr := time.Parse(time.DateOnly, fact.Checked)
			if dateErr != nil || !strings.HasPrefix(fact.Source, "https://") || fact.Verdict.String() != raw.Get("verdict").Str {
				t.Errorf("%s: a fact lacks its date, source or verdict: %s", target, raw.Raw)
			}
			for key := range raw.Keys() {
				if !slices.Contains(keys, key.Str) {
					t.Errorf("%s: unknown key %s in %s", target, key, raw.Raw)
				}
			}
			for _, condition := range fact.When {
				if !slices.Contains(conditions, strings.TrimPrefix(condition, "!")) {
					t.Errorf("%s: unknown condition %s in %s", target, condition, raw.Raw)
				}
			}
			for _, key := range fact.Keys {
				if fact.Check != ToolsetConfig && !target.Field(key).Exists() {
					t.Errorf("%s: the key %s has no entry in fields", target, key)
				}
			}
		}
	}
}

func TestProfileFollowsModeAndModel(t *testing.T) {
	for _, c := range []struct {
		mode Mode
		want Verdict
	}{
		{Mode{}, Unknown},
		{Mode{Strict: true}, Doubtful},
		{Mode{Strict: true, Model: "claude-opus-4-8"}, Unknown},
		{Mode{Strict: true, Model: "anthropic/Claude-Sonnet-5.6"}, Refused},
	} {
		if got := NewProfile([]Target{Anthropic}, c.mode).OnKeyword("nullable").Worst(); got != c.want {
			t.Errorf("nullable in %+v is %s, want %s", c.mode, got, c.want)
		}
	}
}

func TestObjectionNamesEveryone(t *testing.T) {
	objection, limit := NewProfile(Targets, Mode{}).Over(NameLength, 100)
	if got := objection.With(MCP.Objects(Doubtful)).String(); limit != 64 ||
		got != "OpenAI and Bedrock refuse the request, and an MCP client may" {
		t.Errorf("got %q and the limit %d", got, limit)
	}
}
