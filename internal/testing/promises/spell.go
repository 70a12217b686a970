package promises

import (
	"fmt"
	"regexp"
	"strings"

	"tooldef/internal/jsontree"
)

// Speller writes JSON as a Python or TypeScript file that assigns it to "tools". The zero Speller writes
// TypeScript on one line.
type Speller struct {
	Python bool
	// Indent and Newline lay containers out in lines, unless they are empty.
	Indent, Newline string
	SingleQuotes    bool
	TrailingCommas  bool
	// Vary, if set, adds comments, casts, calls, tuples, joined strings and constants at random.
	Vary Chooser
	// Unknown is written as a call. Hidden is left out, and a spread stands in its place.
	Unknown, Hidden jsontree.Node

	constants []string
	comments  int
}

// RandomSpeller chooses a style.
func RandomSpeller(c Chooser, python bool) *Speller {
	s := &Speller{Python: python, SingleQuotes: oneIn(c, 2), TrailingCommas: oneIn(c, 2)}
	if !oneIn(c, 4) {
		s.Indent, s.Newline = oneOf(c, "  ", "    ", "\t"), oneOf(c, "\n", "\n", "\r\n")
	}
	if !oneIn(c, 4) {
		s.Vary = c
	}
	return s
}

// Filename returns a name that selects the language.
func (s *Speller) Filename() string { return s.either("tools.py", "tools.ts") }

// File writes the whole file.
func (s *Speller) File(root jsontree.Node) string {
	s.constants = nil
	value := s.value(root, "")
	return strings.Join(append(s.constants, s.either("", "const ")+"tools = "+value), "\n") + "\n"
}

func (s *Speller) either(python, typeScript string) string {
	if s.Python {
		return python
	}
	return typeScript
}

func (s *Speller) varies(oneTimeIn int) bool { return s.Vary != nil && oneIn(s.Vary, oneTimeIn) }

func (s *Speller) value(node jsontree.Node, indent string) string {
	switch {
	case node == s.Unknown:
		return "compute()"
	case !node.IsEmpty() && node.Parent().Exists() && s.varies(25):
		definition := s.literal(node, "")
		name := fmt.Sprintf("PART_%d", len(s.constants))
		s.constants = append(s.constants, s.either("", "const ")+name+" = "+definition)
		return name
	case !s.Python && !node.Is(jsontree.Null) && s.varies(10):
		return s.literal(node, indent) + oneOf(s.Vary, " as const", " satisfies Record<string, unknown>")
	}
	return s.literal(node, indent)
}

func (s *Speller) literal(node jsontree.Node, indent string) string {
	switch node.Kind() {
	case jsontree.Object, jsontree.Array:
		return s.container(node, indent)
	case jsontree.String:
		if words := strings.SplitAfterN(node.Str(), " ", 2); len(words) == 2 && s.varies(3) {
			return "(" + s.quote(words[0]) + s.either(" ", " + ") + s.quote(words[1]) + ")"
		}
		return s.quote(node.Str())
	case jsontree.Null:
		return s.either("None", "null")
	case jsontree.Bool:
		return s.either(strings.ToUpper(node.Raw()[:1])+node.Raw()[1:], node.Raw())
	default:
		return node.Raw()
	}
}

func (s *Speller) quote(content string) string {
	quoted := jsontree.Quote(content)
	if s.SingleQuotes && !strings.Contains(content, "'") {
		return "'" + quoted[1:len(quoted)-1] + "'"
	}
	return quoted
}

var (
	bareKey       = regexp.MustCompile(`^[a-zA-Z$][a-zA-Z_]*$`)
	pythonKeyword = regexp.MustCompile(`^(if|else|not|\$.*)$`)
)

func (s *Speller) container(node jsontree.Node, indent string) string {
	opener, closer, isCall := "[", "]", s.Python && canBeCall(node) && s.varies(8)
	isTuple := s.Python && node.Is(jsontree.Array) && s.varies(8)
	switch {
	case isCall:
		opener, closer = "dict(", ")"
	case isTuple:
		opener, closer = "(", ")"
	case node.Is(jsontree.Object):
		opener, closer = "{", "}"
	}
	var out strings.Builder
	for child := range node.Children() {
		if s.Newline != "" && s.varies(20) {
			out.WriteString(s.Newline + indent + s.Indent + s.lineComment())
		}
		if s.Newline != "" {
			out.WriteString(s.Newline + indent + s.Indent)
		} else if child != node.First() {
			out.WriteString(" ")
		}
		out.WriteString(s.child(child, indent+s.Indent, isCall))
		if !s.Python && s.varies(30) {
			s.comments++
			fmt.Fprintf(&out, " /* note %d, } */", s.comments)
		}
		if child.Next().Exists() || s.TrailingCommas || isTuple {
			out.WriteString(",")
		}
		if s.Newline != "" && s.varies(20) {
			out.WriteString(" " + s.lineComment())
		}
	}
	if s.Newline != "" && !node.IsEmpty() {
		out.WriteString(s.Newline + indent)
	}
	return opener + out.String() + closer
}

func canBeCall(node jsontree.Node) bool {
	for key := range node.Keys() {
		if !bareKey.MatchString(key) || pythonKeyword.MatchString(key) {
			return false
		}
	}
	return node.Is(jsontree.Object)
}

func (s *Speller) child(node jsontree.Node, indent string, inCall bool) string {
	switch {
	case node == s.Hidden && node.IsMember():
		return s.either("**", "...") + "more"
	case node == s.Hidden:
		return s.either("*", "...") + "more"
	case !node.IsMember():
		return s.value(node, indent)
	case inCall:
		return node.Key() + "=" + s.value(node, indent)
	case !s.Python && bareKey.MatchString(node.Key()):
		return node.Key() + ": " + s.value(node, indent)
	}
	return s.quote(node.Key()) + ": " + s.value(node, indent)
}

func (s *Speller) lineComment() string {
	s.comments++
	return fmt.Sprintf(`%s note %d, it's "{`, s.either("#", "//"), s.comments)
}

var note = regexp.MustCompile(`note \d+,`)

// commentMarks returns the marks of the comments that a Speller wrote, in their order.
func commentMarks(source string) []string { return note.FindAllString(source, -1) }
