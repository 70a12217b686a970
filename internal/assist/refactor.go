package assist

import (
	"errors"
	"fmt"
	"slices"

	"tooldef/diagnostics"
	"tooldef/diagnostics/rules"
	"tooldef/internal/convert"
	"tooldef/internal/fix"
	"tooldef/internal/jsonedit"
	"tooldef/internal/jsonschema/keyword"
	"tooldef/internal/jsontree"
	"tooldef/internal/provider"
	"tooldef/internal/rewrite"
	"tooldef/internal/shape"
	"tooldef/internal/text"
	"tooldef/internal/tooldoc"
	"tooldef/internal/wording"
)

// Analyze checks a changed text of the same file, under the same settings.
type Analyze func(source string) fix.Round

// Refactoring is a change that the author may want, though nothing is wrong.
type Refactoring struct {
	// Title differs among the refactorings of one place.
	Title   string
	Inlines bool
	// Apply does the work, or says why it cannot be done.
	Apply func(Analyze) (Change, error)
}

// Change is the outcome of a refactoring.
type Change struct {
	// Edits are sorted and disjoint.
	Edits []text.Edit
	// Losses lists what a conversion dropped or changed.
	Losses []convert.Loss
}

// Refactorings lists what can be done at an offset, the narrowest first. It does none of the work.
func Refactorings(doc *tooldoc.Document, offset int) (offers []Refactoring) {
	node := doc.Tree.NodeAt(offset)
	tool, owner := doc.ToolAt(node), schemaOwner(doc, node)
	if owner != nil {
		s := owner.SchemaAround(node)
		offers = inlining(s)
		if found, ok := symbolAt(doc, offset); ok && found.schema != nil && found.schema.IsProperty() && !node.IsMember() {
			s = found.schema // an entry of required
		}
		offers = append(offers, requiring(s)...)
	}
	if tool != nil && tool.Kind == tooldoc.Function && !tool.Strict && !tool.IsForeign() && tool.Shape.HasStrict {
		offers = append(offers, Refactoring{Title: "Make " + wording.Quote(tool.Name) + " strict", Apply: func(analyze Analyze) (Change, error) {
			return makeStrict(tool, analyze)
		}})
	}
	if owner == nil && len(doc.Tools) > 0 {
		offers = append(offers, conversions(doc)...)
	}
	return offers
}

// rewriting refuses to edit a node with a syntax error, since what the parser skipped could be lost.
func rewriting(title string, edited jsontree.Node, change func(*jsonedit.Plan)) Refactoring {
	return Refactoring{Title: title, Apply: func(Analyze) (Change, error) {
		if edited.Flawed() {
			return Change{}, errors.New("the text to change has a syntax error")
		}
		return Change{Edits: diagnostics.Fix{Change: change}.Edits()}, nil
	}}
}

func inlining(s *tooldoc.Schema) (offers []Refactoring) {
	ref := s.Ref()
	if ref == nil {
		return nil
	}
	for _, fix := range rewrite.NewInliner(s.Tool).One(ref) {
		offer := rewriting(fix.Title, s.Tool.Root().Node, fix.Change)
		offer.Inlines = true
		offers = append(offers, offer)
	}
	return offers
}

// requiring offers to switch the innermost parameter around a schema between required and optional.
func requiring(s *tooldoc.Schema) []Refactoring {
	for s != nil && !s.IsProperty() {
		s = s.Parent()
	}
	if s == nil {
		return nil
	}
	name, object := s.Node.Key(), s.Parent()
	list, subject := object.Get(keyword.Required), "Make "+wording.Quote(name)
	isOptionalByNull := s.Tool.Profile.Knows(provider.OptionalProperty)
	switch {
	case isOptionalByNull && isNullable(s):
		return []Refactoring{rewriting(subject+" required (no longer allows null)", object.Node, func(plan *jsonedit.Plan) {
			forbidNull(plan, s)
			rewrite.MakeRequired(plan, object, name)
		})}
	case !isRequired(s):
		return []Refactoring{rewriting(subject+" required", list.Or(unclosed(object)), func(plan *jsonedit.Plan) {
			rewrite.MakeRequired(plan, object, name)
		})}
	case !isOptionalByNull:
		return []Refactoring{rewriting(subject+" optional", list, func(plan *jsonedit.Plan) { rewrite.MakeOptional(plan, s) })}
	case s.Node.Is(jsontree.Object):
		title := subject + " optional (a strict tool allows null instead)"
		return []Refactoring{rewriting(title, s.Node, func(plan *jsonedit.Plan) { rewrite.AllowNull(plan, s) })}
	}
	return nil
}

// unclosed returns an object's properties if nobody knows where they end, so that nothing can be put behind them.
func unclosed(object *tooldoc.Schema) jsontree.Node {
	if properties := object.Get(keyword.Properties); !isClosed(properties) {
		return properties
	}
	return jsontree.Node{}
}

func conversions(doc *tooldoc.Document) (offers []Refactoring) {
	isMixed := slices.ContainsFunc(doc.Tools, func(t tooldoc.Tool) bool { return t.IsForeign() })
	for _, to := range shape.All {
		if to == doc.Shape && !doc.Ambiguous && !isMixed {
			continue
		}
		title := "Convert the file to " + to.Title
		if doc.IsRequest() && to != doc.Shape {
			title += " (keeps only the tools and the tool choice)"
		}
		offers = append(offers, Refactoring{Title: title, Apply: func(Analyze) (Change, error) {
			result, err := convert.File(doc, to, rules.All())
			if err != nil {
				return Change{}, err
			}
			source := doc.Tree.Source
			edit := text.Edit{Span: text.Span{End: len(source)}, NewText: result.Text}
			return Change{Edits: []text.Edit{edit.Trim(source)}, Losses: result.Losses}, nil
		}})
	}
	return offers
}

// makeStrict sets strict, and lets the rules for strict mode mend the tool. It changes nothing unless they all can.
func makeStrict(tool *tooldoc.Tool, analyze Analyze) (Change, error) {
	doc := tool.Document
	if doc.Tree.Root().Flawed() {
		return Change{}, fix.ErrSyntax
	}
	if tool.HasDuplicateKey {
		return Change{}, errors.New("the tool has a duplicate key")
	}
	if tool.Root() == nil || tool.BareMap || !tool.HasSchemaKey() {
		return Change{}, whyNoSchema(tool, analyze(doc.Tree.Source).Diagnostics)
	}
	var plan jsonedit.Plan
	plan.Set(tool.Node, "strict", jsonedit.Raw("true"))
	flag := plan.Edits()
	flagged := text.Apply(doc.Tree.Source, flag)

	// All edits lie inside the tool, so it starts at the same offset in every round.
	start := tool.Entry.Span().Start
	isOurs := func(d *diagnostics.Diagnostic) bool {
		return d.Tool != nil && d.Tool.Entry.Span().Start == start && d.IsAboutStrict()
	}
	last := analyze(flagged)
	fixes, _, err := fix.All(last, func(source string) fix.Round {
		last = analyze(source)
		return last
	}, fix.Selection{Unsafe: true, Where: isOurs})
	if err != nil {
		return Change{}, err
	}
	obstacle := slices.IndexFunc(last.Diagnostics, func(d *diagnostics.Diagnostic) bool {
		return d.IsRefusal() && (isOurs(d) || d.Rule.Reads(provider.StrictTools))
	})
	if obstacle >= 0 {
		return Change{}, fmt.Errorf("an error would remain. %s", last.Diagnostics[obstacle].Message())
	}
	return Change{Edits: text.Compose(flag, fixes, last.Tree.Source)}, nil
}

// whyNoSchema names the gravest finding on a schema that strict mode could not be applied to.
func whyNoSchema(tool *tooldoc.Tool, found []*diagnostics.Diagnostic) error {
	const reason = "the tool has no usable schema"
	var gravest *diagnostics.Diagnostic
	for _, d := range found {
		isOnSchema := d.Tool != nil && d.Tool.Entry.Span() == tool.Entry.Span() &&
			(d.Rule.Reads(provider.MissingSchema) || d.Tool.SchemaMember.Contains(d.At.Node))
		if isOnSchema && (gravest == nil || d.Severity > gravest.Severity) {
			gravest = d
		}
	}
	if gravest == nil {
		return errors.New(reason + ". Add one, even if it takes no parameters")
	}
	return errors.New(reason + ". " + gravest.Message())
}
