package mcpclient

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
)

const (
	// shortestRedacted spares values such as 1, which would turn up in any message.
	shortestRedacted = 4
	// shortestMasked spares values such as "production", which a tool may well use as a word.
	shortestMasked = 12
)

// secrets is the values that must not be printed, longest first, since one may hold another.
type secrets []string

func secretsOf(server Server) secrets {
	values := slices.Concat(server.variables, slices.Collect(maps.Values(server.Env)))
	for _, header := range server.Headers {
		_, credentials, _ := strings.Cut(header, " ") // a server may repeat the token without "Bearer"
		values = append(values, header, credentials)
	}
	slices.SortFunc(values, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return values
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
	for _, secret := range s {
		isSpeltTheSameInJSON := !strings.ContainsAny(secret, "\"\\\n")
		if len(secret) >= shortestMasked && isSpeltTheSameInJSON {
			encoded = strings.ReplaceAll(encoded, secret, strings.Map(maskRune, secret))
		}
	}
	return encoded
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
