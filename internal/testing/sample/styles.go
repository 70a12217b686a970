package sample

import "strings"

// styles has an entry for each tool of a small file. A nil style leaves the tool clean.
var styles = [SmallTools]func(*draft){
	addDefaults, writeAsZod, writeAsPydantic, addHabits, addHabits, addHabits, addMistake, addDefaults, addDefaults, nil, nil, nil,
}

func addDefaults(d *draft) {
	for _, p := range d.optional() {
		withDefault(p)
	}
}

func writeAsZod(d *draft) {
	d.extra = object{{"additionalProperties", false}, {"$schema", "http://json-schema.org/draft-07/schema#"}}
	addHabits(d)
}

func writeAsPydantic(d *draft) {
	for _, p := range d.optional() {
		inner := p.schema[:len(p.schema)-1] // all but the description
		retype(p, member{"anyOf", []any{inner, object{{"type", "null"}}}}, member{"default", nil})
	}
	for _, p := range d.parameters {
		p.schema = append(p.schema, member{"title", title(p.name, " ")})
	}
	first := d.parameters[0]
	model := title(first.name, "")
	d.extra = object{{"title", title(d.name, "")}, {"$defs", object{{model, first.schema}}}}
	first.schema = object{{"$ref", "#/$defs/" + model}, {"description", d.sentence(d.language.parameters)}}
}

func (d *draft) optional() []*parameter { return d.parameters[len(d.required):] }

func title(name, separator string) string {
	words := strings.Split(name, "_")
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, separator)
}

// addHabits gives parameters what providers take, but a linter remarks on.
func addHabits(d *draft) {
	for _, p := range d.parameters[len(d.parameters)/3:] {
		parameterHabits[d.IntN(len(parameterHabits))](p)
	}
}

var parameterHabits = []func(*parameter){
	withDefault,
	withDefault,
	func(p *parameter) { p.schema = p.schema.without("description") },
	func(p *parameter) { p.schema = p.schema.without("description") },
	func(p *parameter) { retype(p, member{"type", "string"}, member{"pattern", "^[A-Z]{2,5}-[0-9]+$"}) },
	func(p *parameter) { retype(p, member{"type", []string{"string", "null"}}) },
	func(p *parameter) { p.schema = append(p.schema, member{"nullable", true}) },
}

func withDefault(p *parameter) { p.schema = append(p.schema, member{"default", p.example}) }

// retype replaces all of a parameter's schema but its description, which comes last.
func retype(p *parameter, keywords ...member) { p.schema = append(keywords, p.schema[len(p.schema)-1]) }

// addMistake makes one real mistake.
func addMistake(d *draft) {
	switch p := d.parameters[0]; d.IntN(6) {
	case 0:
		retype(p, member{"type", "int"})
	case 1:
		retype(p, member{"type", "array"})
	case 2:
		p.schema = append(p.schema.without("required"), member{"required", true})
	case 3:
		d.name = strings.Replace(d.name, "_", ".", 1)
	case 4:
		d.required[0] += "s"
	case 5:
		d.description = ""
	}
}
