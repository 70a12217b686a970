package syntax

import (
	"fmt"
	"slices"
	"strings"

	"tooldef/internal/jsontree"
)

// spelling writes values as the code around one place does.
type spelling struct {
	syntax          Syntax
	quote, keyQuote byte // keyQuote is 0 where keys are bare
	// typePrefix is what stands before a type's name, such as "Type.", where types are not strings.
	typePrefix string
}

// spellingAt takes the style of the nearest keys and strings, in the node or around it.
func (s Syntax) spellingAt(node jsontree.Node) jsontree.Spelling {
	const looked = 32 // at each level
	style := spelling{syntax: s}
	sawKey, sawType := s == Python, false
	for ; node.Exists(); node = node.Parent() {
		for near := range node.Subtree() {
			if near.ID()-node.ID() == looked {
				break
			}
			if !sawKey && near.IsMember() && isIdentifier(near.Key()) {
				sawKey, style.keyQuote = true, quoteOf(near.WrittenKey())
			}
			if !sawType && near.Key() == "type" && near.Is(jsontree.String) {
				sawType, style.typePrefix = true, typePrefixOf(near)
			}
			style.learnQuote(near)
		}
	}
	if style.quote == 0 {
		style.quote = '"'
	}
	if s == Python {
		style.keyQuote = style.quote
	}
	return style
}

// learnQuote takes the first quote that was a free choice: the text holds no quote itself.
func (s *spelling) learnQuote(node jsontree.Node) {
	if s.quote == 0 && node.Is(jsontree.String) && !strings.ContainsAny(node.Str(), "\"'\n") {
		s.quote = quoteOf(node.Written())
	}
}

func quoteOf(written string) byte {
	if written[0] == '"' || written[0] == '\'' {
		return written[0]
	}
	return 0
}

func typePrefixOf(typeName jsontree.Node) string {
	prefix, isConstant := strings.CutSuffix(typeName.Written(), strings.ToUpper(typeName.Str()))
	if isConstant && strings.HasSuffix(prefix, "Type.") {
		return prefix
	}
	return ""
}

// keyword spells JSON's true, false or null. Other text stays as it is.
func (s Syntax) keyword(json string) string {
	if s == Python {
		switch json {
		case "true":
			return "True"
		case "false":
			return "False"
		case "null":
			return "None"
		}
	}
	return json
}

func (s spelling) Scalar(json, key string) string {
	if !strings.HasPrefix(json, `"`) {
		return s.syntax.keyword(json)
	}
	content := jsontree.Parse(json).Root().Str()
	if name := strings.ToUpper(content); key == "type" && s.typePrefix != "" && slices.Contains(typeNames, name) {
		return s.typePrefix + name
	}
	return quoted(content, s.quote)
}

func (s spelling) Key(key string) string {
	switch {
	case key == "__proto__" && s.syntax != Python:
		return "[" + quoted(key, s.quote) + "]" // written plainly, it would set the prototype
	case s.keyQuote != 0:
		return quoted(key, s.keyQuote)
	case isIdentifier(key):
		return key
	}
	return quoted(key, s.quote)
}

var pythonKeywords = []string{
	"False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del", "elif",
	"else", "except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal", "not", "or",
	"pass", "raise", "return", "try", "while", "with", "yield",
}

func (s spelling) IsKeywordOf(call jsontree.Node, key string) bool {
	if !isIdentifier(key) || strings.Contains(key, "$") || slices.Contains(pythonKeywords, key) {
		return false
	}
	// How an SDK's class spells a key of several words depends on its version.
	isDict := strings.HasSuffix(call.Tree().Source[:call.Inside().Start], "dict(")
	isOneWord := key == strings.ToLower(key) && !strings.Contains(key, "_")
	return isDict || isOneWord
}

func (s spelling) Extend(written, addition string) (string, bool) {
	pieces := lex(written, s.syntax)
	last := len(pieces.tokens) - 2
	if pieces.kind(last) != stringToken || strings.ContainsFunc(addition, needsEscape) {
		return "", false
	}
	unprefixed := strings.TrimLeft(pieces.text(last), "rRfFuU")
	prefix := strings.ToLower(strings.TrimSuffix(pieces.text(last), unprefixed))
	quote := openingQuote(unprefixed, s.syntax)

	escaped := strings.ReplaceAll(addition, `\`, `\\`)
	mayEndString := strings.Contains(addition, quote) || strings.Trim(addition, quote[:1]) != addition
	if mayEndString {
		escaped = strings.ReplaceAll(escaped, quote[:1], `\`+quote[:1])
	}
	hasFields := quote == "`" || strings.Contains(prefix, "f")
	// One line is better written anew, in the quotes that spare the escapes.
	mayEscape := strings.Contains(written, "\n") && !strings.Contains(prefix, "r")
	if (hasFields && strings.ContainsAny(addition, "{}")) || (escaped != addition && !mayEscape) {
		return "", false
	}
	return strings.TrimSuffix(written, quote) + escaped + quote, true
}

// isIdentifier reports whether a key is an ASCII name.
func isIdentifier(key string) bool {
	isASCII := !strings.ContainsFunc(key, func(r rune) bool { return r > '~' })
	return key != "" && isASCII && !isDigit(key[0]) && nameLength(key) == len(key)
}

func needsEscape(r rune) bool { return r < ' ' || r == '\u2028' || r == '\u2029' }

// quoted writes a string that Python and JavaScript read alike. Like their formatters, it takes the other quote
// where that spares escapes.
func quoted(content string, preferred byte) string {
	quote, other := rune(preferred), '"'
	if quote == '"' {
		other = '\''
	}
	if strings.Count(content, string(quote)) > strings.Count(content, string(other)) {
		quote = other
	}
	var out strings.Builder
	out.WriteRune(quote)
	for _, r := range content {
		switch {
		case r == quote, r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\t':
			out.WriteString(`\t`)
		case needsEscape(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	out.WriteRune(quote)
	return out.String()
}
