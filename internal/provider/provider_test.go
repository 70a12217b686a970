package provider_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"tooldef/internal/provider"
	"tooldef/internal/shape"
)

func TestDataIsWellFormed(t *testing.T) {
	keys := strings.Fields("check verdict when models limit values keys required name characters first prefix serverLimit setting equals instead error note source checked")
	conditions := []string{"strict", "parameters", "known-model", "vertex"}
	conditions = append(conditions, shape.Names()...)
	if len(provider.Targets()) > 64 {
		t.Fatal("a targetSet has no room for so many targets")
	}
	for _, target := range provider.Targets() {
		content, err := os.ReadFile("data/" + string(target) + ".json")
		source := string(content)
		if err != nil || !gjson.Valid(source) || target.Title() == "" {
			t.Fatalf("%s: the data is not JSON, or has no title before its facts", target)
		}
		written := gjson.Get(source, "[facts,modelFacts,builtins].@flatten").Array()
		if len(written) != len(target.Facts()) {
			t.Fatalf("%s: %d facts are written and %d read; is each list indented by two spaces?", target, len(written), len(target.Facts()))
		}
		for key, field := range gjson.Get(source, "fields").All() {
			if target.Field(key.Str).Raw() != field.Raw {
				t.Errorf("%s: the field %s is misread", target, key)
			}
		}
		for n, raw := range written {
			fact := target.Facts()[n]
			for _, part := range fact.Models {
				if !provider.IsAmong(part, []string{part}) {
					t.Errorf("%s: the model %q can match nothing", target, part)
				}
			}
			if !strings.Contains(gjson.Get(source, listFor(fact)).Raw, raw.Raw) {
				t.Errorf("%s: this fact belongs in %s: %s", target, listFor(fact), raw.Raw)
			}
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
				if fact.Check != provider.ToolsetConfig && !target.Field(key).Exists() {
					t.Errorf("%s: the key %s has no entry in fields", target, key)
				}
			}
		}
	}
}

func listFor(fact provider.Fact) string {
	switch {
	case fact.Check == provider.BuiltinTool:
		return "builtins"
	case fact.Models != nil:
		return "modelFacts"
	}
	return "facts"
}

func TestAFactOnAModelSaysNothingOfLaterOnes(t *testing.T) {
	for model, want := range map[string]bool{
		"claude-opus-4": true, "claude-opus-4-0": true, "claude-opus-4@20250514": true,
		"us.anthropic.claude-opus-4-20250514-v1:0": true,
		"claude-opus-4-5":                          false, "claude-opus-4.10": false, "claude-opus-40": false, "opus-4/other": false, "": false,
	} {
		if got := provider.IsAmong(model, []string{"opus-4"}); got != want {
			t.Errorf("%q is opus-4: %t, want %t", model, got, want)
		}
	}
}

func TestProfileFollowsModeAndModel(t *testing.T) {
	for _, c := range []struct {
		mode provider.Mode
		want provider.Verdict
	}{
		{provider.Mode{}, provider.Unknown},
		{provider.Mode{Strict: true}, provider.Doubtful},
		{provider.Mode{Strict: true, Model: "claude-opus-4-8"}, provider.Unknown},
		{provider.Mode{Strict: true, Model: "anthropic/Claude-Sonnet-5.6"}, provider.Refused},
	} {
		if got := provider.NewProfile([]provider.Target{provider.Anthropic}, c.mode).OnKeyword("nullable").Worst(); got != c.want {
			t.Errorf("nullable in %+v is %s, want %s", c.mode, got, c.want)
		}
	}
}

func TestObjectionNamesEveryone(t *testing.T) {
	objection, limit := provider.NewProfile([]provider.Target{provider.Bedrock, provider.Anthropic, provider.OpenAI}, provider.Mode{}).Over(provider.NameLength, 100)
	if got := objection.With(provider.MCP.Objects(provider.Doubtful)).String(); limit != 64 ||
		got != "OpenAI and Bedrock refuse the request, and an MCP client may" {
		t.Errorf("got %q and the limit %d", got, limit)
	}
}
