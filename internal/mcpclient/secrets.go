package mcpclient

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"tooldef/internal/jsontree"
)

const (
	// shortestRedacted spares values such as 1, which would turn up in any message.
	shortestRedacted = 4
	// shortestMasked spares values such as "production", which a tool may well use as a word.
	shortestMasked = 12
)

// secrets is the values that must not be printed, longest first, since one may hold another.
type secrets []string

func secretsOf(server Server) (all secrets) {
	_, query, _ := strings.Cut(server.URL, "?")
	values := slices.Concat(server.variables, slices.Collect(maps.Values(server.Env)), []string{query})
	for _, header := range server.Headers {
		_, credentials, _ := strings.Cut(header, " ") // a server may repeat the token without "Bearer"
		values = append(values, header, credentials)
	}
	for _, value := range values {
		quoted := jsontree.Quote(value)
		all = append(all, value, quoted[1:len(quoted)-1], url.QueryEscape(value))
		all = append(all, keysIn(value)...)
	}
	slices.SortFunc(all, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return all
}

// keysIn returns what looks like a key inside a value, such as a database's URL or JSON with headers.
func keysIn(value string) []string {
	longWords := regexp.MustCompile(`[\w-]{16,}`).FindAllString(value, -1)
	return slices.DeleteFunc(longWords, func(word string) bool { return !strings.ContainsFunc(word, unicode.IsDigit) })
}

// redact takes the secrets out of a message or a log.
func (s secrets) redact(message string) string {
	for _, secret := range s {
		if secret = strings.TrimSpace(secret); len(secret) >= shortestRedacted {
			message = strings.ReplaceAll(message, secret, "***")
		}
	}
	return message
}

// mask takes the secrets out of JSON. It keeps their length and punctuation, so that the tools are judged alike.
func (s secrets) mask(encoded string) string {
	if len(s) == 0 || len(s[0]) < shortestMasked {
		return encoded
	}
	stringOrDigits := regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\d+`)
	return stringOrDigits.ReplaceAllStringFunc(encoded, func(token string) string {
		if !strings.Contains(token, `\`) {
			return s.maskText(token)
		}
		decoded := gjson.Parse(token).Str
		if masked := s.maskText(decoded); masked != decoded {
			return jsontree.Quote(masked)
		}
		return token
	})
}

func (s secrets) maskText(text string) string {
	for _, secret := range s {
		if len(secret) >= shortestMasked && strings.Contains(text, secret) {
			text = strings.ReplaceAll(text, secret, strings.Map(maskRune, secret))
		}
	}
	return text
}

func maskRune(r rune) rune {
	switch {
	case unicode.IsLetter(r):
		return 'x'
	case unicode.IsDigit(r):
		return '1'
	}
	return r
}
