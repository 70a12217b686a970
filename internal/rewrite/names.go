package rewrite

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"tooldef/diagnostics"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/reference"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// PortableNameLength is the longest name that every provider takes.
const PortableNameLength = 64

// Words yields the words of a name in any style: getHTTPStatus, get-http-status or get.http_status.
func Words(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, previous := 0, ' '
		for at, r := range name {
			isBreak := !unicode.IsLetter(r) && !unicode.IsDigit(r)
			isNewWord := unicode.IsUpper(r) && startsWord(previous, name[at+utf8.RuneLen(r):])
			if isBreak || isNewWord {
				if start < at && !yield(name[start:at]) {
					return
				}
				start = at
				if isBreak {
					_, size := utf8.DecodeRuneInString(name[at:])
					start += size
				}
			}
			previous = r
		}
		if start < len(name) {
			yield(name[start:])
		}
	}
}

// startsWord judges a capital by its neighbours. A lone s after capitals is a plural, as in IDs.
func startsWord(previous rune, after string) bool {
	if !unicode.IsUpper(previous) {
		return true
	}
	lowerCase := strings.TrimSuffix(after, strings.TrimLeftFunc(after, unicode.IsLower))
	return lowerCase != "" && lowerCase != "s"
}

// SnakeCase respells a name in snake_case.
func SnakeCase(name string) string {
	return strings.ToLower(strings.Join(slices.Collect(Words(name)), "_"))
}

// ValidName returns the nearest name that every provider takes and that is not taken.
// It is "" if nothing of the wanted name is left, as with a name in another script.
func ValidName(wanted string, firstNumber int, taken func(string) bool) string {
	var out []byte
	pendingBreak := false
	for _, r := range wanted {
		switch {
		case provider.InClass("a-zA-Z0-9_-", r):
			if pendingBreak && len(out) > 0 {
				out = append(out, '_')
			}
			out, pendingBreak = append(out, byte(r)), false
		case unicode.IsLetter(r), unicode.IsMark(r):
			return ""
		case unicode.IsGraphic(r) || unicode.IsSpace(r):
			pendingBreak = true
		}
	}
	if len(out) == 0 {
		return ""
	}
	base := string(out)
	if !provider.InClass("a-zA-Z_", rune(base[0])) {
		base = "_" + base
	}
	name := shortened(base, PortableNameLength)
	for number := max(firstNumber, 2); taken(name); number++ {
		suffix := "_" + strconv.Itoa(number)
		name = shortened(base, PortableNameLength-len(suffix)) + suffix
	}
	return name
}

// shortened cuts at the end of a word if one is near.
func shortened(name string, limit int) string {
	if len(name) <= limit {
		return name
	}
	if at := strings.LastIndexAny(name[:limit+1], "_-"); at > limit/2 {
		return name[:at]
	}
	return name[:limit]
}

// RenameToValid offers to give a tool the valid, unused name that is nearest to the wanted one.
func RenameToValid(t *tooldoc.Tool, wanted string) []diagnostics.Fix {
	name := ValidName(wanted, t.Repeats+1, func(name string) bool { return t.Document.ToolNamed(name) != nil })
	if name == "" {
		return nil
	}
	return []diagnostics.Fix{{
		Title: "Rename the tool to " + wording.Quote(name), Safety: diagnostics.IfRefused,
		Change: func(plan *jsonedit.Plan) { RenameTool(plan, t, name) },
	}}
}

// RenameTool changes a tool's name, its key in a map keyed by name, and the tool choice that names it.
func RenameTool(plan *jsonedit.Plan, t *tooldoc.Tool, name string) {
	plan.Reserve(t.Document.List, "tool "+name)
	plan.Replace(t.NameNode, jsonedit.String(name))
	if t.Entry.IsMember() && t.Entry.Key() == t.Name && !t.Entry.Parent().Has(name) {
		plan.Rename(t.Entry, name)
	}
	if t.Namesake != nil {
		return
	}
	for _, chosen := range t.Document.Choice.Names {
		if chosen.Str() == t.Name {
			plan.Replace(chosen, jsonedit.String(name))
		}
	}
}

// RenameMember changes the key of a parameter or a definition, and all that names it:
// required lists, references and input examples.
func RenameMember(plan *jsonedit.Plan, s *tooldoc.Schema, name string) {
	plan.Rename(s.Node, name)
	for _, mention := range s.Mentions() {
		if mention.IsMember() {
			plan.Rename(mention, name)
		} else {
			plan.Replace(mention, jsonedit.String(name))
		}
	}
	root := s.Tool.Root().Node
	for _, ref := range s.Tool.RefsInto(s.Node) {
		if document, fragment, _ := strings.Cut(ref.Node.Str(), "#"); strings.HasPrefix(fragment, "/") {
			pointer := s.Node.Parent().PointerFrom(root) + "/" + jsontree.EscapeToken(name) + ref.Target.PointerFrom(s.Node)
			plan.Replace(ref.Node, jsonedit.String(document+reference.To(pointer)))
		}
	}
}
