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

func TestWordDiff(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"a red apple", "a green apple", "a [-red-]{+green+} apple"},
		{"a b", "a\n  b", "only in white space"},
		{"", "new words", "{+new words+}"},
		{"1 2 3 4 5 6 7 8 9 10 x", "y 1 2 3 4 5 6 7 8 9 10", "{+y+} 1 2 3 4 … 7 8 9 10 [-x-]"},
	} {
		if got := WordDiff(c.before, c.after); got != c.want {
			t.Errorf("WordDiff(%q, %q) = %q, want %q", c.before, c.after, got, c.want)
		}
	}
}
