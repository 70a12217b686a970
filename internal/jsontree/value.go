package jsontree

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// Written returns the value's text in the file.
func (n Node) Written() string {
	if n.tree == nil {
		return ""
	}
	r := n.record()
	return n.tree.Source[r.start:r.end]
}

// WrittenKey returns the key's text in the file, with any quotes.
func (n Node) WrittenKey() string {
	if n.tree == nil {
		return ""
	}
	r := n.record()
	return n.tree.Source[r.keyStart:r.keyEnd]
}

// Raw returns the value as JSON: in a JSON file, as it is written. An Unknown value is null.
func (n Node) Raw() string {
	switch {
	case !n.inCode():
		return n.Written()
	case n.Is(Bool), n.Is(Number), n.Is(Null):
		return n.tree.literals[n.id].text
	}
	return string(n.appendJSON(nil))
}

func (n Node) appendJSON(dst []byte) []byte {
	opener, closer := byte('['), byte(']')
	switch n.Kind() {
	case Unknown:
		return append(dst, "null"...)
	case String:
		return AppendQuote(dst, n.Str())
	case Object:
		opener, closer = '{', '}'
	case Array:
	default:
		return append(dst, n.Raw()...)
	}
	dst = append(dst, opener)
	for child := range n.Children() {
		if child != n.First() {
			dst = append(dst, ", "...)
		}
		if child.IsMember() {
			dst = append(AppendQuote(dst, child.Key()), ": "...)
		}
		dst = child.appendJSON(dst)
	}
	return append(dst, closer)
}

// RawKey returns the key as JSON, with its quotes: in a JSON file, as it is written.
func (n Node) RawKey() string {
	if n.inCode() && n.IsMember() {
		return Quote(n.Key())
	}
	return n.WrittenKey()
}

// Key returns the decoded key of a member, and "" for any other node.
func (n Node) Key() string {
	r := n.record()
	switch r.flags & (member | encodedKey | inCode) {
	case member:
		return n.tree.Source[r.keyStart+1 : r.keyEnd-1]
	case member | inCode:
		return n.tree.literals[n.id].key
	case 0, inCode:
		return ""
	}
	return n.decode(n.RawKey())
}

// Str returns the decoded text of a string, and "" for any other kind.
func (n Node) Str() string {
	r := n.record()
	switch {
	case r.kind != String:
		return ""
	case r.flags&inCode != 0:
		return n.tree.literals[n.id].text
	case r.flags&encodedValue == 0:
		return n.tree.Source[r.start+1 : r.end-1]
	}
	return n.decode(n.Raw())
}

// Opening returns the start of a string's text: all of it, or at least its first characters up to size bytes.
// It spares decoding a long description to look at its first words.
func (n Node) Opening(size int) string {
	if n.record().flags&(encodedValue|hasError) != encodedValue {
		return n.Str()
	}
	raw := n.Raw()
	end := 1 + min(size, strings.IndexByte(raw, '\\')-1)
	for decoded := end - 1; decoded < size && end < len(raw)-1; decoded++ {
		end += max(escapeLengthAt(raw, end), 1)
	}
	for !utf8.RuneStart(raw[end]) {
		end++
	}
	if !strings.Contains(raw[:end], `\`) {
		return raw[1:end]
	}
	return n.decode(raw[:end] + `"`)
}

func escapeLengthAt(s string, at int) int {
	if s[at] != '\\' {
		return 0
	}
	return escapeLength(s[at:])
}

func (n Node) decode(token string) string {
	if token != "" && n.HasSyntaxError() {
		token = requote(token)
	}
	return gjson.Parse(token).Str
}

// IsTrue reports whether the node is the boolean true.
func (n Node) IsTrue() bool { return n.Is(Bool) && strings.EqualFold(n.Raw(), "true") }

// IsFalse reports whether the node is the boolean false.
func (n Node) IsFalse() bool { return n.Is(Bool) && !n.IsTrue() }

// IsNull reports whether the node is null.
func (n Node) IsNull() bool { return n.Is(Null) }

// IsSet reports whether the node is a known value other than null.
func (n Node) IsSet() bool { return n.Kind() > Null }

// IsWellFormed reports whether the node is a value or an expression: not absent, half-typed or a token such as NaN.
func (n Node) IsWellFormed() bool { return n.Kind() > Invalid }

// IsContainer reports whether the node is an object or an array.
func (n Node) IsContainer() bool { return n.Is(Object) || n.Is(Array) }

// IsEmpty reports whether the node is {} or [].
func (n Node) IsEmpty() bool { return n.IsContainer() && !n.First().Exists() && !n.IsPartial() }

// Float returns the value of a number, rounded, and 0 for any other kind.
func (n Node) Float() float64 {
	value, _ := strconv.ParseFloat(n.If(Number).Raw(), 64) // out of range gives an infinity, which still compares
	return value
}

// IsInteger reports whether the node is a number without a fraction. 1.0 and 1e3 are integers.
func (n Node) IsInteger() bool {
	if !n.Is(Number) {
		return false
	}
	_, exponent := decimal(n.Raw())
	return exponent >= 0
}

// decimal reads a number exactly, as signed digits without outer zeros, times a power of ten.
func decimal(number string) (digits string, exponent int) {
	number, negative := strings.CutPrefix(number, "-")
	if at := strings.IndexAny(number, "eE"); at >= 0 {
		clamped, _ := strconv.ParseInt(number[at+1:], 10, 32)
		number, exponent = number[:at], int(clamped)
	}
	whole, fraction, _ := strings.Cut(number, ".")
	padded := strings.TrimLeft(whole+fraction, "0")
	digits = strings.TrimRight(padded, "0")
	if digits == "" {
		return "0", 0
	}
	exponent += len(padded) - len(digits) - len(fraction)
	if negative {
		digits = "-" + digits
	}
	return digits, exponent
}

// Equal reports whether two nodes are the same JSON value, whatever their spelling and key order.
func Equal(a, b Node) bool { return a.Kind() == b.Kind() && a.Canonical() == b.Canonical() }

// Canonical returns a text that two nodes share exactly when they are Equal, for use as a map key.
func (n Node) Canonical() string {
	switch n.Kind() {
	case String:
		// Every lone surrogate decodes to the replacement character, so only their spelling tells them apart.
		if decoded := n.Str(); n.record().flags&encodedValue != 0 && !strings.ContainsRune(decoded, utf8.RuneError) {
			return Quote(decoded)
		}
		return n.Raw()
	case Number:
		digits, exponent := decimal(n.Raw())
		return digits + "e" + strconv.Itoa(exponent)
	case Array:
		var elements []string
		for element := range n.Children() {
			elements = append(elements, element.Canonical())
		}
		return "[" + strings.Join(elements, ",") + "]"
	case Object:
		effective := map[string]Node{}
		for child := range n.Children() {
			effective[child.Key()] = child
		}
		var members []string
		for key, child := range effective {
			members = append(members, Quote(key)+":"+child.Canonical())
		}
		slices.Sort(members)
		return "{" + strings.Join(members, ",") + "}"
	case Unknown:
		return "?" + strconv.Itoa(n.ID()) // equal to no other node
	default:
		return n.Raw()
	}
}

// Quote returns s as a JSON string, with only the escapes that JSON demands.
func Quote(s string) string { return string(AppendQuote(make([]byte, 0, len(s)+2), s)) }

// AppendQuote appends Quote(s) to dst.
func AppendQuote(dst []byte, s string) []byte {
	dst = append(dst, '"')
	for {
		end := plainTextEnd(s, 0)
		dst = append(dst, s[:end]...)
		if end == len(s) {
			return append(dst, '"')
		}
		dst, s = append(dst, escape(s[end])...), s[end+1:]
	}
}

func escape(c byte) string {
	const hex = "0123456789abcdef"
	switch c {
	case '"':
		return `\"`
	case '\\':
		return `\\`
	case '\n':
		return `\n`
	case '\r':
		return `\r`
	case '\t':
		return `\t`
	}
	return `\u00` + string([]byte{hex[c>>4], hex[c&0xF]})
}
