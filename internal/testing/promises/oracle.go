package promises

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/dlclark/regexp2/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"tooldef/internal/jsonschema/pattern"
	"tooldef/internal/jsontree"
	"tooldef/internal/tooldoc"
)

// Oracle is a schema as an independent validator reads it.
type Oracle struct{ schema *jsonschema.Schema }

// Compile reads a schema, as draft 2020-12 unless it names another. It fails if the schema is invalid.
func Compile(schema string) (Oracle, error) {
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(schema))
	if err != nil {
		return Oracle{}, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{}) // no files and no network
	compiler.UseRegexpEngine(compileECMAScript)
	// Older drafts may assert format, but need not, and no provider does.
	for _, name := range []string{"date", "date-time", "time", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"} {
		compiler.RegisterFormat(&jsonschema.Format{Name: name, Validate: func(any) error { return nil }})
	}
	const location = "mem:///schema.json"
	if err := compiler.AddResource(location, document); err != nil {
		return Oracle{}, err
	}
	compiled, err := compiler.Compile(location)
	return Oracle{compiled}, err
}

// Accepts reports whether a JSON text is valid for the schema.
func (o Oracle) Accepts(instance string) bool {
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(instance))
	return err == nil && o.schema.Validate(value) == nil
}

type ecmaScript struct{ *regexp2.Regexp }

func (re ecmaScript) MatchString(s string) bool {
	matches, _ := re.Regexp.MatchString(s)
	return matches
}

func compileECMAScript(expr string) (jsonschema.Regexp, error) {
	re, err := regexp2.Compile(expr, regexp2.ECMAScript)
	if err != nil {
		return nil, err
	}
	re.MatchTimeout = pattern.MatchTimeout
	return ecmaScript{re}, nil
}

const callsPerTool = 40

// compileBoth reads a schema before and after a change. One that was invalid accepted nothing, and gives no oracles.
func compileBoth(old, changed jsontree.Node) (was, is *Oracle, err error) {
	before, err := Compile(old.Raw())
	// An older draft does not look into $defs, so a fault there shows only under the older name.
	_, inDefinitions := Compile(strings.ReplaceAll(old.Raw(), "$defs", "definitions"))
	if wasValid := err == nil && inDefinitions == nil; !wasValid {
		return nil, nil, nil
	}
	after, err := Compile(changed.Raw())
	if err != nil {
		return nil, nil, fmt.Errorf("a valid schema became invalid: %w", err)
	}
	return &before, &after, nil
}

// sameCalls checks that each changed tool accepts the same generated calls as before, near misses included.
func sameCalls(before, after *tooldoc.Document) error {
	random := rand.New(rand.NewPCG(1, 2))
	for _, tool := range changedTools(before, after) {
		old, fixed := tool.before.SchemaNode(), tool.after.SchemaNode()
		was, is, err := compileBoth(old, fixed)
		if err != nil {
			return err
		}
		if was == nil {
			continue
		}
		for n := range callsPerTool {
			model := old
			if n%2 == 1 {
				model = fixed
			}
			// A call's arguments are always an object.
			if call := Instance(random, model); call[0] == '{' && was.Accepts(call) != is.Accepts(call) {
				return fmt.Errorf("the call %s was valid: %t, and is now valid: %t", call, was.Accepts(call), is.Accepts(call))
			}
		}
	}
	return nil
}
