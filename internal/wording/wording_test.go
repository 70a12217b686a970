package wording

import (
	"slices"
	"testing"
)

func TestNearest(t *testing.T) {
	candidates := slices.Values([]string{"id", "customer_id", "status", "description"})
	for word, want := range map[string]string{"customerId": "customer_id", "stauts": "status", "descrptoin": "description", "ID": "id", "is": "", "state": ""} {
		if got := Nearest(word, candidates); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestUserTextIsEscaped(t *testing.T) {
	if got := Quote("é\x1b[2J\n\u202e"); got != `"é\x1b[2J\n\u202e"` {
		t.Errorf("Quote gives %s", got)
	}
	if got := Printable("é \x1b\u009b\n'"); got != `é \x1b\u009b\n'` {
		t.Errorf("Printable gives %s", got)
	}
}
