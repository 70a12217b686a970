package assist

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// PrepareRename returns the text under the cursor that a rename would change, and the present name.
func PrepareRename(doc *tooldoc.Document, offset int) (text.Span, string, error) {
	found, err := renamable(doc, offset)
	if err != nil {
		return text.Span{}, "", err
	}
	return text.Span{Start: found.mention.Start + 1, End: found.mention.End - 1}, found.name(), nil
}

// Rename returns the edits that give the thing at an offset another name, wherever it is named.
func Rename(doc *tooldoc.Document, offset int, name string) ([]text.Edit, error) {
	found, err := renamable(doc, offset)
	switch {
	case err != nil || name == found.name():
		return nil, err
	case name == "":
		return nil, errors.New("the name is empty")
	}
	var plan jsonedit.Plan
	if found.schema == nil {
		err = checkToolName(found.tool, name)
		rewrite.RenameTool(&plan, found.tool, name)
	} else {
		err = checkMemberName(found.schema, name)
		rewrite.RenameMember(&plan, found.schema, name)
	}
	if err != nil {
		return nil, err
	}
	return plan.Edits(), nil
}

func renamable(doc *tooldoc.Document, offset int) (symbol, error) {
	found, ok := symbolAt(doc, offset)
	isFinished := func(span text.Span) bool {
		token := jsontree.Parse(doc.Tree.Source[span.Start:span.End])
		return len(token.Errors) == 0 && token.Root().Is(jsontree.String)
	}
	isNameless := found.schema != nil && !IsNamed(found.schema)
	switch {
	case !ok, isNameless:
		return symbol{}, errors.New("only a tool, a parameter or a definition can be renamed")
	case found.schema == nil && found.tool.Kind == tooldoc.Builtin && hasFixedName(found.tool):
		return symbol{}, errors.New("the name of a built-in tool is fixed")
	case !isFinished(found.mention) || !isFinished(found.declaration()):
		return symbol{}, errors.New("the name is not a finished JSON string")
	}
	return found, nil
}

func hasFixedName(t *tooldoc.Tool) bool {
	return t.BuiltinType != "custom" && t.BuiltinType != "namespace"
}

func (s symbol) name() string {
	if s.schema == nil {
		return s.tool.Name
	}
	return s.schema.Node.Key()
}

func checkToolName(t *tooldoc.Tool, name string) error {
	profile := t.Profile
	if len(profile.Targets) == 0 {
		profile = provider.NewProfile(provider.Expand([]provider.Target{provider.Common}), profile.Mode) // the file could be anyone's
	}
	if err := checkSpelling(profile, provider.NameCharacters, provider.NameLength, name); err != nil {
		return err
	}
	switch namesake := t.Document.ToolNamed(name); {
	case namesake != nil:
		return fmt.Errorf("the tool at %s is already named %s", wording.Printable(namesake.Place()), wording.Quote(name))
	case t.Entry.IsMember() && t.Entry.Key() == t.Name && t.Entry.Parent().Has(name):
		return fmt.Errorf("the key %s is taken", wording.Quote(name))
	}
	return nil
}

// checkSpelling names the character or the length that a target objects to.
func checkSpelling(profile *provider.Profile, characters, length provider.Check, name string) error {
	var refused rune
	objection := profile.Where(characters, func(f *provider.Fact) bool {
		r, at := f.FirstRefused(name)
		refused = max(refused, r)
		return at >= 0
	})
	if objection.Exists() {
		return fmt.Errorf("%s has %s where a name cannot, so %s", wording.Quote(name), wording.Quote(string(refused)), objection)
	}
	if objection, limit := profile.Over(length, utf8.RuneCountInString(name)); objection.Exists() {
		return fmt.Errorf("the name has over %d characters, so %s", limit, objection)
	}
	return nil
}

func checkMemberName(s *tooldoc.Schema, name string) error {
	if s.IsProperty() && s.Parent().IsRoot() && !s.Tool.IsOutput {
		if err := checkSpelling(s.Tool.Profile, provider.PropertyKey, provider.PropertyKey, name); err != nil {
			return err
		}
	}
	if isDeclaredBeside(s, name) {
		return fmt.Errorf("%s is already declared here", wording.Quote(name))
	}
	for _, mention := range s.Mentions() {
		if siblings := mention.Parent(); siblings.Has(name) || siblings.Lists(name) {
			return fmt.Errorf("%s is already used at %s", wording.Quote(name), wording.Quote(mention.Parent().Pointer()))
		}
	}
	return nil
}

// isDeclaredBeside reports whether a sibling has a name, or a parameter of another schema that describes the same object.
func isDeclaredBeside(s *tooldoc.Schema, name string) bool {
	if s.Node.Parent().Has(name) {
		return true
	}
	object := s.Parent()
	return s.IsProperty() && slices.ContainsFunc(object.Host().InPlace(), func(peer *tooldoc.Schema) bool {
		isAlternative := peer != object && peer.Via == object.Via && peer.Via != keyword.AllOf
		return !isAlternative && peer.Get(keyword.Properties).Has(name)
	})
}
