package assist

import (
	"slices"
	"strings"

	"tooldef/diagnostics"
	"tooldef/diagnostics/rules"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsonschema/reference"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/tooldoc"
)

func (c *completer) suggestInSchema(s *tooldoc.Schema) {
	switch {
	case s.Node == c.container && c.isKey:
		c.suggestKeywords(s)
	case s.Node == c.container:
		c.suggestKeywordValues(s, keywordOf(s, c.node))
	case s.Node == c.container.Parent():
		c.suggestUnderKeyword(s, keywordOf(s, c.container))
	}
}

// keywordOf also reads the members of a root that is too unfinished to have been walked.
func keywordOf(s *tooldoc.Schema, member jsontree.Node) keyword.Keyword {
	if s.Tool.BareMap {
		return keyword.Lookup(member.Key())
	}
	return s.KeywordOf(member)
}

func (c *completer) suggestKeywords(s *tooldoc.Schema) {
	var present keyword.Set
	for member := range s.Node.Members() {
		if member != c.node {
			present |= keyword.SetOf(keywordOf(s, member))
		}
	}
	unportable := c.unportableKeywords(s.Tool)
	for _, k := range keywordsByLikelihood(s) {
		if !present.Has(k) && isMeaningful(s, k) && isAccepted(s, k) {
			c.add(suggestion{
				label: k.String(), kind: KeyItem, value: sampleOfKeyword(s, k).Named(k.String()),
				documentation: k.Meaning(), unportable: unportable.Has(k),
			})
		}
	}
}

// keywordsByLikelihood lists the everyday keywords, then those of the schema's type, then the rest, with those such as $id last.
func keywordsByLikelihood(s *tooldoc.Schema) []keyword.Keyword {
	everyday := []keyword.Keyword{keyword.Type, keyword.Description, keyword.Properties, keyword.Required, keyword.Items,
		keyword.Enum, keyword.Format}
	if s.IsRoot() {
		everyday = []keyword.Keyword{keyword.Type, keyword.Properties, keyword.Required}
	}
	var typed, rest, core []keyword.Keyword
	for k := range (keyword.Known &^ keyword.SetOf(everyday...)).All() {
		switch {
		case k.AppliesTo() != keyword.AnyType:
			typed = append(typed, k)
		case strings.HasPrefix(k.String(), "$"):
			core = append(core, k)
		default:
			rest = append(rest, k)
		}
	}
	return slices.Concat(everyday, typed, rest, core)
}

// isMeaningful reports whether a keyword would mean something in a schema.
func isMeaningful(s *tooldoc.Schema, k keyword.Keyword) bool {
	types := s.Types
	if s.IsRoot() {
		types = keyword.Object
	} else if types == 0 {
		types = keyword.AnyType
	}
	switch k {
	case keyword.Nullable:
		return s.Tool.IsProtobuf() && !s.IsRoot()
	case keyword.Vocabulary:
		return false
	case keyword.Dialect, keyword.ID, keyword.Defs:
		return s.IsRoot()
	case keyword.Format:
		return types&keyword.String != 0
	case keyword.Enum, keyword.Const:
		return types&^(keyword.Object|keyword.Array) != 0
	case keyword.Then, keyword.Else:
		return s.Has(keyword.If)
	case keyword.MinContains, keyword.MaxContains:
		return s.Has(keyword.Contains)
	default:
		return !keyword.Legacy.Has(k) && k.AppliesTo()&types != 0
	}
}

// isAccepted reports whether no target objects to the keyword in a schema.
func isAccepted(s *tooldoc.Schema, k keyword.Keyword) bool {
	profile := s.Tool.Profile
	isRefusedAtRoot := s.IsRoot() && profile.Listing(provider.RootKeyword, k.String()).Exists()
	switch {
	case profile.Contested.Has(k), len(s.DroppedBy(k)) > 0, isRefusedAtRoot:
		return false
	case k == keyword.Enum && s.Types != 0 && s.Types != keyword.String:
		return !profile.Listing(provider.EnumType, "non-string").Exists()
	}
	return !s.Has(keyword.Type) || !profile.Listing(provider.Siblings, k.String()).Exists()
}

// forbiddenKeywords returns the keywords that the portable group flags in a tool. Type stands for null and lists.
func (c *completer) forbiddenKeywords(tool *tooldoc.Tool) (forbidden keyword.Set) {
	for _, rule := range rules.All() {
		if rule.Group == diagnostics.Portable && !tool.IsOutput && c.options.Rules.Applies(rule, tool) {
			forbidden |= rule.On
		}
	}
	return forbidden
}

func (c *completer) unportableKeywords(tool *tooldoc.Tool) keyword.Set {
	forbidden := c.forbiddenKeywords(tool)
	if forbidden.Has(keyword.Defs) {
		forbidden |= keyword.SetOf(keyword.Ref)
	}
	return forbidden &^ keyword.SetOf(keyword.Type)
}

func sampleOfKeyword(s *tooldoc.Schema, k keyword.Keyword) jsonedit.Value {
	switch takes := k.Takes(); {
	case k == keyword.Type && s.IsRoot():
		return rewrite.TypeName(s.Tool, "object")
	case k == keyword.Type:
		return typePlaceholder(s.Tool)
	case k == keyword.AdditionalProperties:
		return jsonedit.Raw("false")
	case k == keyword.Dialect:
		return jsonedit.String("https://json-schema.org/draft/2020-12/schema")
	case k == keyword.Nullable, takes == keyword.TakesFlag:
		return rawPlaceholder("true")
	case k == keyword.Default, k == keyword.Const:
		return sampleOfType(s.Types)
	case k == keyword.Enum:
		return jsonedit.Array(sampleOfType(s.Types))
	case k == keyword.Items:
		return jsonedit.Object(typePlaceholder(s.Tool).Named("type"))
	case takes == keyword.TakesText:
		return stringPlaceholder("")
	case takes == keyword.TakesNumeral, takes == keyword.TakesPositive, takes == keyword.TakesCount:
		return rawPlaceholder("1")
	case takes == keyword.TakesList, takes == keyword.TakesNameList:
		return openArray()
	case takes == keyword.TakesSchemaList:
		return jsonedit.Array(openObject())
	default:
		return openObject()
	}
}

func sampleOfType(types keyword.Types) jsonedit.Value {
	switch {
	case types == 0, types&keyword.String != 0:
		return stringPlaceholder("")
	case types&keyword.Numeric != 0:
		return rawPlaceholder("1")
	case types&keyword.Boolean != 0:
		return rawPlaceholder("true")
	case types&keyword.Array != 0:
		return openArray()
	}
	return openObject()
}

func (c *completer) suggestKeywordValues(s *tooldoc.Schema, k keyword.Keyword) {
	switch takes := k.Takes(); {
	case k == keyword.Type:
		c.suggestTypes(s, 0)
	case k == keyword.Format:
		c.suggestFormats(s)
	case k == keyword.Ref:
		c.suggestDefinitions(s)
	case k == keyword.Default:
		c.suggestValuesOf(s.Node)
	case k == keyword.Required && s.Get(keyword.Properties).HasChildren():
		all := jsonedit.Strings(slices.Collect(s.Get(keyword.Properties).Keys())...)
		c.add(suggestion{label: "all parameters", kind: TemplateItem, value: all})
	case k == keyword.AdditionalProperties && s.Tool.Profile.Knows(provider.OpenObject):
		c.addLiterals("false")
	case k == keyword.AdditionalProperties:
		c.addLiterals("false", "true")
		c.suggestSchemas(s.Tool, "")
	case k == keyword.Nullable, takes == keyword.TakesFlag:
		c.addLiterals("true", "false")
	case takes == keyword.TakesSchema:
		c.suggestSchemas(s.Tool, "")
	}
}

// suggestUnderKeyword completes in the list or map that is a keyword's value.
func (c *completer) suggestUnderKeyword(s *tooldoc.Schema, k keyword.Keyword) {
	isList := c.container.Is(jsontree.Array)
	isMapValue := k.Takes() == keyword.TakesSchemaMap && !c.isKey
	isListElement := k.Takes() == keyword.TakesSchemaList && isList
	switch {
	case k == keyword.Type && isList:
		c.suggestTypes(s, s.Types&^keyword.TypeMeant(c.node.Str()))
	case k == keyword.Required && isList:
		c.suggestUnlisted(s)
	case k == keyword.Properties && c.isKey:
		c.suggestUndeclared(s)
		c.suggestSchemas(s.Tool, placeholder("name"))
	case isMapValue, isListElement:
		c.suggestSchemas(s.Tool, "")
	}
}

func (c *completer) suggestTypes(s *tooldoc.Schema, listed keyword.Types) {
	types := keyword.AnyType &^ listed
	if s.IsRoot() {
		types &= keyword.Object
	}
	for _, name := range types.Names() {
		spelling := rewrite.TypeSpelling(s.Tool, name)
		unportable := name == "null" && c.forbiddenKeywords(s.Tool).Has(keyword.Type)
		c.add(suggestion{label: spelling, kind: ValueItem, value: jsonedit.String(spelling), unportable: unportable})
	}
}

// formats lists the formats of JSON Schema 2020-12 with a sample of each, the common ones first.
var formats = []struct{ name, sample string }{
	{"date-time", "2026-05-04T09:30:00Z"}, {"date", "2026-05-04"}, {"time", "09:30:00Z"}, {"duration", "P3DT4H"},
	{"email", "name@example.com"}, {"uri", "https://example.com/page"}, {"uuid", "3e4666bf-d5e5-4aa7-b8ce-cefe41c7568a"},
	{"hostname", "example.com"}, {"ipv4", "192.0.2.1"}, {"ipv6", "2001:db8::1"}, {"uri-reference", "../page"},
	{"uri-template", "/users/{id}"}, {"json-pointer", "/items/0"}, {"regex", "^[a-z]+$"},
}

func (c *completer) suggestFormats(s *tooldoc.Schema) {
	for _, format := range formats {
		if !s.Tool.Profile.Outside(provider.Formats, format.name).Exists() {
			c.addString(ValueItem, format.name, format.sample)
		}
	}
}

func (c *completer) suggestDefinitions(from *tooldoc.Schema) {
	tool := from.Tool
	refusesRecursion := tool.Profile.On(provider.RecursiveRef).Exists()
	for i := range tool.Schemas {
		s := &tool.Schemas[i]
		wouldBeRefused := refusesRecursion && s.Node.Contains(from.Node)
		if s.IsDefinition() && !wouldBeRefused {
			c.addString(NameItem, reference.To(s.Node.PointerFrom(tool.Root().Node)), typeOf(s))
		}
	}
}

// suggestUnlisted offers the parameters that required does not name yet.
func (c *completer) suggestUnlisted(s *tooldoc.Schema) {
	if !s.Has(keyword.Properties) {
		s = s.Host()
	}
	for property := range s.Resolved().Children(keyword.Properties) {
		if !c.isListed(property.Node.Key()) {
			c.addString(NameItem, property.Node.Key(), typeOf(property))
		}
	}
}

// suggestUndeclared offers the names that required lists and properties lacks.
func (c *completer) suggestUndeclared(s *tooldoc.Schema) {
	for entry := range s.Get(keyword.Required).Elements() {
		// The key under the cursor declares its name once it has a value, as in a template that is being filled in.
		isBeingFilledIn := c.hasValue() && c.node.Key() == entry.Str()
		if entry.Str() != "" && !c.isTaken(entry.Str()) && !isBeingFilledIn {
			value := parameter(typePlaceholder(s.Tool))
			c.add(suggestion{label: entry.Str(), kind: NameItem, detail: "in required, but not declared", value: value.Named(entry.Str())})
		}
	}
}
