package provider

import (
	"path"
	"slices"
	"testing"
)

func TestHeadersAreWellFormed(t *testing.T) {
	for _, target := range Targets() {
		h := target.file().header()
		if h.summary == "" || h.order == 0 || !slices.Contains([]Kind{ProviderKind, ModeKind, ClientKind, RuntimeKind, GroupKind}, h.kind) {
			t.Errorf("%s lacks its summary, order or kind", target)
		}
		for _, named := range append([]Target{target.Base()}, h.includes...) {
			if named.index() < 0 {
				t.Errorf("%s names %s, which has no file", target, named)
			}
		}
		if (h.kind == ModeKind) != slices.Contains([]string{strictCondition, openAPICondition}, h.condition) {
			t.Errorf("%s: a mode, and only a mode, has a condition", target)
		}
		globs := slices.Concat(h.models, h.modelPaths)
		for _, api := range h.sisterAPIs {
			globs = slices.Concat(globs, api.models, api.toolTypes)
		}
		for _, glob := range globs {
			if _, err := path.Match(glob, ""); err != nil {
				t.Errorf("%s: %q: %v", target, glob, err)
			}
		}
	}
}

func TestOfModel(t *testing.T) {
	own := map[Target][]string{
		Anthropic: {"claude-opus-5", "Claude-3-haiku-20240307", "claude-opus-4@20250514", "us.anthropic.claude-sonnet-5"},
		OpenAI:    {"gpt-5", "gpt-4o-mini", "gpt-4.1", "gpt-6-mini", "o3", "o4-mini", "ft:gpt-4o:acme::x1"},
		Gemini:    {"gemini-3-pro", "models/gemini-2.5-flash", "projects/p/locations/l/publishers/google/models/gemini-2.5-pro"},
	}
	for want, models := range own {
		for _, model := range models {
			if got, isDirect := OfModel(model); got != want || !isDirect {
				t.Errorf("%s is %q's (direct: %t), want %s's own", model, got, isDirect, want)
			}
		}
	}
	if got, isDirect := OfModel("openai/gpt-5"); got != OpenAI || isDirect {
		t.Errorf("a gateway's model is %q's (direct: %t)", got, isDirect)
	}
	for _, model := range []string{"phi-4", "gpt-oss-120b", "gpt-4all", "gpt-neo", "o3de", "claudette", "qwen-claude-opus-distill", "gemini-claude"} {
		if got, _ := OfModel(model); got != "" {
			t.Errorf("%s is taken for %s's", model, got)
		}
	}
}

func TestAModeHoldsItsOwnConditionAlone(t *testing.T) {
	objection := NewProfile([]Target{"anthropic-strict", OpenAI}, Mode{}).On(OpenObject)
	if got := objection.String(); got != "Anthropic refuses the request" || objection.Of("anthropic-strict") != Refused {
		t.Errorf("got %q", got)
	}
}

func TestAClientRefusesWhatMCPDoes(t *testing.T) {
	objection := MCP.Objects(Refused)
	if objection.Of("cursor") != Refused || objection.Of("ollama") != Unknown {
		t.Errorf("Cursor: %s, Ollama: %s", objection.Of("cursor"), objection.Of("ollama"))
	}
}
