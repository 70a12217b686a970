package syntax_test

import (
	"fmt"
	"strings"
	"testing"

	"tooldef/internal/jsontree"
	"tooldef/internal/syntax"
	"tooldef/internal/text"
)

// show writes a node as JSON, with ? for an unknown value, … in a partial container and ! before a guessed one.
func show(node jsontree.Node) string {
	if node.Is(jsontree.Unknown) {
		return "?"
	}
	if !node.IsContainer() {
		return node.Raw()
	}
	var children []string
	for child := range node.Children() {
		if child.IsMember() {
			children = append(children, child.Key()+": "+show(child))
		} else {
			children = append(children, show(child))
		}
	}
	if node.IsPartial() {
		children = append(children, "…")
	}
	format := map[jsontree.Kind]string{jsontree.Object: "{%s}", jsontree.Array: "[%s]"}[node.Kind()]
	if node.IsGuessed() {
		format = "!" + format
	}
	return fmt.Sprintf(format, strings.Join(children, ", "))
}

// schemaIn returns the parameters of the last tool in a text.
func schemaIn(language syntax.Syntax, source string) (schema jsontree.Node) {
	for node := range language.Parse(source).Root().Subtree() {
		if node.Key() == "parameters" {
			schema = node
		}
	}
	return schema
}

// testValues reads each text with TOOL(expression) written out as a tool that has the expression for its parameters.
func testValues(t *testing.T, language syntax.Syntax, cases map[string]string) {
	t.Helper()
	for source, want := range cases {
		if !strings.Contains(source, "TOOL(") {
			source = "x = TOOL(" + source + ")END"
		}
		source = strings.NewReplacer("TOOL(", `{"name": "a", "parameters": `, ")END", "}").Replace(source)
		for _, saved := range []string{source, text.BOM + strings.ReplaceAll(source, "\n", "\r\n")} {
			if got := show(schemaIn(language, saved)); got != want {
				t.Errorf("%q:\n got %s\nwant %s", saved, got, want)
			}
		}
	}
}

func TestPythonValues(t *testing.T) {
	testValues(t, syntax.Python, map[string]string{
		`{'a': True, "b": [None, False,], "c": (1,), "d": (), "e": (1)}`: `{a: true, b: [null, false], c: [1], d: [], e: 1}`,
		`[-1, +2, 1_000, 0x1F, 0o17, .5, 5., 1e-3, 1j]`:                  `[-1, 2, 1000, 31, 15, 0.5, 5, 1e-3, …]`,
		`["\x41\101\u00e9\U0001F600\n\d\'", r"\d\"", u'x']`:              `["AAé😀\n\\d'", "\\d\\\"", "x"]`,
		"'''a\n\"b\" \\\nc'''":                                           `"a\n\"b\" c"`,
		"('a' # note\n \"b\" + 'c')":                                     `"abc"`,
		`{"a": f"{{x}}", "b": f"{x}", "c": b"x", "d": "\N{DASH}"}`:       `{a: "{x}", b: ?, c: ?, d: ?}`,
		`{"a": "x" % y, "b": "x".strip(), "c": 1 if y else 2, "d": f()}`: `{a: ?, b: ?, c: ?, d: ?}`,
		`{"a": 1, **rest}`:                                               `{a: 1, …}`,
		`{key: 1}`:                                                       `{…}`,
		`[1, *rest, 2]`:                                                  `[1, 2, …]`,
		`[k for k, v in pairs]`:                                          `[…]`,
		`{"a": lambda x: 1}`:                                             `{a: ?}`,
		`{"a": 1} | other`:                                               `?`,
		`{"a": true}`:                                                    `{a: ?}`,
		`dict(type="object", default=None)`:                              `{type: "object", default: null}`,
		`dict(base, type="object")`:                                      `{type: "object", …}`,
		`Model(type="object")`:                                           `?`,
		`Schema(type_=Type.STRING, title=None)`:                          `{type: "string", title: ?}`,
		`{"type": Kind.STRING}`:                                          `{type: ?}`,
		"from google.genai import types\nx = TOOL(types.Schema(type=types.Type.ARRAY, min_items=1))END": `{type: "ARRAY", minItems: 1}`,
	})
}

func TestJavaScriptValues(t *testing.T) {
	testValues(t, syntax.TypeScript, map[string]string{
		`{a: true, 'b': [null,], "c": undefined, 1: 10n, d: -0b11}`:            `{a: true, b: [null], c: ?, 1: ?, d: -3}`,
		`['\u{1F600}\ud83d\ude00\d\0', "a" + 'b']`:                             `["😀😀d\u0000", "ab"]`,
		"{a: `x\ny\\``, b: `x${y + `}`}z`, c: tag`x`}":                         "{a: \"x\\ny`\", b: ?, c: ?}",
		`{a: "x" as const, b: {} satisfies Map<A, B>, c: <T>[1], d: (1)}`:      `{a: "x", b: {}, c: [1], d: 1}`,
		`{a: x ? 1 : 2, b: [1] as T || y, c: ["x"].join(""), d: /[/"{]/}`:      `{a: ?, b: ?, c: ?, d: ?}`,
		`{...base, a: 1, [b]: 2}`:                                              `{a: 1, …}`,
		`{a, async run(x) { return x / 2 }, b: (x) => { f(); }, /* } */ c: 1}`: `{a: ?, run: ?, b: ?, c: 1}`,
		"{\u00a0a:\u00a01}": `{a: 1}`,
		`{a: 1 b: 2}`:       `{a: ?, …}`,
		`{a: , b: 2}`:       `{a: ?, b: 2}`,
	})
	testValues(t, syntax.JavaScript, map[string]string{
		"const v = <p a='{' b={{c: 1}}>Don't :) `{x && <br/>}</p>; x = TOOL([1])END": `[1]`,
		`const v = <><Chat tools={[TOOL([1])END]} /></>`:                             `[1]`,
		`const id = <T,>(x: T) => x; x = TOOL([1])END`:                               `[1]`,
		`f(<K extends T>(a: K, b = (c) => c) => TOOL([1])END)`:                       `[1]`,
		`if (a < b && c > d) x = TOOL([1])END`:                                       `[1]`,
	})
}

func TestPythonConstants(t *testing.T) {
	const tool = "x = TOOL(S)END\n"
	inFunction := func(head string) string { return "S = [1]\n" + head + "\n    " + tool }
	testValues(t, syntax.Python, map[string]string{
		"A = 'a'\nB: Final[str] = A + 'b'\nS = {'k': B}\n" + tool:                                  `{k: "ab"}`,
		"def f():\n    " + tool + "S = [1]":                                                        `[1]`,
		"def f():\n    S = [1]\ndef g():\n    S = [2]\n    " + tool:                                `[2]`,
		inFunction("def f(a=S):"):                                                                  `[1]`,
		inFunction("def f(a, S=None):"):                                                            `?`,
		inFunction("for a, S in pairs:"):                                                           `?`,
		inFunction("with open(f) as S:"):                                                           `?`,
		inFunction("if (S := f()):"):                                                               `?`,
		"def f():\n    S = [1]\n" + tool:                                                           `?`,
		"S = [1]\nif y:\n    S = [2]\n" + tool:                                                     `?`,
		"S = [1]\nif y: S = [2]\n" + tool:                                                          `?`,
		"S = [1]\nS, b = f()\n" + tool:                                                             `?`,
		"S = [1]\nfrom m import a, S\n" + tool:                                                     `?`,
		"S = [1]\ndef f():\n    global S\n    S = 2\n" + tool:                                      `?`,
		"S = [1]\nS += [2]\n" + tool:                                                               `?`,
		"S = [1]\nS.append(2)\n" + tool:                                                            `?`,
		"S = {'a': {}}\nS['a']['b'] = 1\n" + tool:                                                  `?`,
		"S = {'a': 1}\ndel S['a']\n" + tool:                                                        `?`,
		"S = {'a': {}}\np = S['a']\np.update(b=1)\n" + tool:                                        `?`,
		"S = {'a': 1}\ndef f(s):\n    s['b'] = 1\nf(S)\n" + tool:                                   `?`,
		"S = {}\nfill(S)\n" + tool:                                                                 `?`,
		"S = T\nT = S\n" + tool:                                                                    `?`,
		"S = 'a' \\\n  'b'\n" + tool:                                                               `"ab"`,
		"t = TOOL({})END\nt['parameters']['type'] = 'object'":                                      `!{}`,
		"r = {'tools': [TOOL({})END]}\nr['messages'].append(m)":                                    `{}`,
		"r = {'tools': [TOOL({})END]}\nr['tools'][0]['a'] = 1":                                     `!{}`,
		"t = TOOL(1)END\nt['parameters'] = f()":                                                    `?`,
		"self.ts = [TOOL({})END]\nfor t in self.ts:\n  t['a'] = 1":                                 `!{}`,
		"self.ts = [TOOL({})END]\nself.ts.append(t)":                                               `{}`,
		"ts = [TOOL({})END]\nts[-1]['cache_control'] = c":                                          `{}`,
		"ts = [TOOL({})END]\ndef f(m, t):\n  m.append(1)\nf([], ts)":                               `{}`,
		"def add(t): pass\nt['a'] = 1\nadd(TOOL({})END)":                                           `{}`,
		"def f(t):\n  t['a'] = 1\nx = f(TOOL({})END)":                                              `!{}`,
		"x = TOOL({'properties': {}})END\nc = deepcopy(x)\nc['parameters']['properties']['a'] = 1": `{properties: {…}}`,
		"x = TOOL({'required': []})END\nfor t, e in zip(a, b):\n  t['s']['required'].append(e)":    `{required: […]}`,
		"x = TOOL({'properties': {}})END\nown = {'properties': {}}\nown['properties']['a'] = 1":    `{properties: {}}`,
		"ts = [TOOL({})END]\nfor t in ts:\n    t['strict'] = 1":                                    `!{}`,
	})
}

func TestJavaScriptConstants(t *testing.T) {
	const tool = "x = TOOL(S)END\n"
	testValues(t, syntax.TypeScript, map[string]string{
		"const A = 'a'\nexport const S: Record<string, T> = {A} as const\n" + tool:    `{A: "a"}`,
		"const S = 'a' +\n 'b';" + tool:                                               `"ab"`,
		"const S = [1]\n  .map(f)\n" + tool:                                           `?`,
		"it(() => { const S = [1] }); it(() => { const S = [2];" + tool + "})":        `[2]`,
		"{ const S = [1] }" + tool:                                                    `?`,
		"const S = [1]; function f(S: T): U {" + tool + "}":                           `?`,
		"const S = [1]; f(({a: S}) => {" + tool + "})":                                `?`,
		"const S = [1]; f(S => {" + tool + "})":                                       `?`,
		"const S = [1]; { const {S} = y;" + tool + "}":                                `?`,
		"const S = [1]; for (const S of y) {" + tool + "}":                            `?`,
		"let S = [1]; if (y) { S = [2] }" + tool:                                      `?`,
		"let S = [1]; [S] = y;" + tool:                                                `?`,
		"const S = {a: 1}; (S as any).b = 2;" + tool:                                  `?`,
		"const S = {a: 1}; Object.assign(S, y);" + tool:                               `?`,
		"const S = {a: {}}; const {a} = S; a.b = 1;" + tool:                           `?`,
		"ts = [TOOL({})END].map(complete)":                                            `!{}`,
		"x = TOOL({properties: {}})END; all().forEach(t => { t.s.properties.a = 1 })": `{properties: {…}}`,
		"type A = {a: 1}\nexport default [TOOL([1])END]":                              `[1]`,
		"type A = string\nuse(TOOL([1])END)":                                          `[1]`,
		"const S = {a: 1}; delete S.a;" + tool:                                        `?`,
		"const S = {a: [1]}; S.a?.push(2);" + tool:                                    `?`,
		"const ts = [TOOL({})END]; ts.forEach((t) => { t.strict = true })":            `!{}`,
	})
}

func TestCastsAndFreezesPassTheirValueOn(t *testing.T) {
	const tool = "x = TOOL(S)END\n"
	testValues(t, syntax.Python, map[string]string{
		`typing.cast(dict[str, Any], {"a": cast("T", [1],)})`:               `{a: [1]}`,
		`cast(T, {"a": 1}).copy()`:                                          `?`,
		`cast({"a": 1})`:                                                    `?`,
		"S = cast(T, {'a': 1})\n" + tool:                                    `{a: 1}`,
		"S = {'a': 1}\ncast(T, S)['b'] = 1\n" + tool:                        `?`,
		"S = {'a': {}}\np = cast(T, S)['a']\np['b'] = 1\n" + tool:           `?`,
		"t = cast(T, TOOL({})END)\nt['parameters']['a'] = 1":                `!{}`,
		"self.ts = cast(T, [TOOL({})END])\nfor t in self.ts:\n  t['a'] = 1": `!{}`,
	})
	testValues(t, syntax.TypeScript, map[string]string{
		`Object.freeze({a: Object.freeze([1] as const)}) as T`:     `{a: [1]}`,
		`other.freeze({a: 1})`:                                     `?`,
		"const t = Object.freeze(TOOL({})END); t.parameters.a = 1": `!{}`,
	})
}

func TestOneStatementMayDeclareSeveralConstants(t *testing.T) {
	const tool = "x = TOOL(S)END\n"
	testValues(t, syntax.TypeScript, map[string]string{
		"const A = 'a', B: T = {} as Map<K, V>,\n S = [A, 1], C = 2;" + tool: `["a", 1]`,
		"let A = 1, S = [1]; S = y;" + tool:                                  `?`,
		"const S = [1]; { const A = 1, S = f();" + tool + "}":                `?`,
		"const A = 1, t = TOOL({})END; t.parameters.a = 1":                   `!{}`,
	})
}

func TestChangesThroughCastsAndCopiesAreSeen(t *testing.T) {
	const list = "const ts = [TOOL({properties: {}})END];"
	testValues(t, syntax.TypeScript, map[string]string{
		list + "const p = (ts[0].parameters as any).properties; p.a = 1":      `!{properties: !{…}}`,
		list + "const p = (first() as any).properties as T; p.a = 1":          `{properties: {…}}`,
		list + "const p = (ts[0].parameters as any).properties; f(p.a)":       `{properties: {}}`,
		list + "for (const t of (ts as any)) t.a = 1":                         `!{properties: !{}}`,
		list + "f(ts.map(t => ({...t, name: t.name.replace('.', '_')})))":     `!{properties: !{}}`,
		list + "f(ts.map(t => ({name: t.name, input_schema: t.parameters})))": `{properties: {}}`,
		list + "f(ts.map(t => ({name: title(t.name)})))":                      `{properties: {}}`,
	})
	const each = "ts = [TOOL({})END]\nf([%s for t in ts])"
	testValues(t, syntax.Python, map[string]string{
		fmt.Sprintf(each, "{**t, 'name': re.sub('[.]', '_', t['name'])}"):       `!{}`,
		fmt.Sprintf(each, "dict(t, name=clean(t['function']['name']))"):         `!{}`,
		fmt.Sprintf(each, "t | {'name': clean(t['name'])}"):                     `!{}`,
		fmt.Sprintf(each, "{'name': clean(t['name']), 'input_schema': t['s']}"): `!{}`,
		fmt.Sprintf(each, "{**t, 'name': t['name']}"):                           `{}`,
	})
}

func TestAnnotationsAreToldFromValues(t *testing.T) {
	const literal = `{name: "a", parameters: {type: "object"}}`
	for source, isValue := range map[string]bool{
		"function f(a, t: %s) {}": false, "f((t?: {function: %s}) => 1)": false, "function f({name}: %s) {}": false,
		"let t: %s": false, "class A { t: %s = y }": false, "function f(): %s { return y }": false,
		"x = y as %s": false, "let t: Array<%s>": false, "let t: Map<K, %s>": false, "class A { t: %s[] }": false,
		"f(a, b ? c : %s)": true, "x = b ? g() : %s": true, "function f(t: T = %s) {}": true, "f(a, {t: %s})": true,
		"x = y || %s": true, "x = y && %s": true, "const {ts = [%s]} = y": true, "function f(): T { return %s }": true,
	} {
		if schemaIn(syntax.TypeScript, fmt.Sprintf(source, literal)).Exists() != isValue {
			t.Errorf("%s: want a value: %t", source, isValue)
		}
	}
}

func TestOnlyAConstantWithSeveralUsesIsShared(t *testing.T) {
	const tool = `{"name": "a", "parameters": S}`
	for source, want := range map[string]bool{
		"S = {'a': 1}\nT = [" + tool + "]\nf(tools=T)\ng(tools=T)": false,
		"S = {'a': 1}\nT = [" + tool + ", " + tool + "]":           true,
		"S = {'a': 1}\nT = " + tool + "\nvalidate(x, S)":           true,
	} {
		if member := schemaIn(syntax.Python, source).Get("a"); !member.Exists() || member.IsShared() != want {
			t.Errorf("%q: want shared: %t", source, want)
		}
	}
}

func TestAToolThatIsMergedIntoAnotherIsPartial(t *testing.T) {
	const tool = `{"name": "a", "parameters": {}}`
	for name, source := range map[string]string{
		"union.py":    "t = " + tool + " | common",
		"constant.py": "base = " + tool + "\nt = {**base, 'description': 'd'}",
		"assign.js":   "t = Object.assign(" + tool + ", common)",
	} {
		if !schemaIn(syntax.Of(name), source).Parent().IsPartial() {
			t.Errorf("%s: the tool is taken for whole", name)
		}
	}
}

func TestTypesAndParametersAreNoLiterals(t *testing.T) {
	for name, source := range map[string]string{
		"a.ts": `interface T { name: "a", parameters: { type: "object" } }`,
		"b.ts": `type T = { name: "a", parameters: { type: "object" } }`,
		"e.ts": `type T<A> = B | { function: { name: "a", parameters: { type: "object" } } }`,
		"f.ts": `interface T extends U { name: "a", parameters: { type: "object" } }`,
		"g.ts": `export declare const t: { name: "a", parameters: { type: "object" } }`,
		"c.py": `def f(name="a", parameters={"type": "object"}): pass`,
		"d.py": `"""{"name": "a", "parameters": {}}""" # {"name": "a", "parameters": {}}`,
	} {
		if root := syntax.Of(name).Parse(source).Root(); root.First().Exists() {
			t.Errorf("%s gives %s", name, show(root))
		}
	}
}

func TestConstantsOfConstantsDoNotBlowUp(t *testing.T) {
	for _, doubling := range []string{"c%d = [c%[2]d, c%[2]d]\n", "c%d = c%[2]d + c%[2]d\n", "c%d = c%d\n"} {
		const count = 2000
		lines := []string{"c0 = 'text'\n"}
		for i := 1; i <= count; i++ {
			lines = append(lines, fmt.Sprintf(doubling, i, i-1))
		}
		source := strings.Join(lines, "")
		for _, last := range []int{60, count} {
			tree := syntax.Python.Parse(source + fmt.Sprintf(`x = {"name": "a", "parameters": c%d}`, last))
			if size := len(tree.Root().Raw()); size > 100*len(source) {
				t.Errorf("%q: %d bytes of code give %d bytes of JSON", doubling, len(source), size)
			}
		}
	}
}

func TestLimitsHoldInCode(t *testing.T) {
	deep := strings.Repeat("[", 100_000) + strings.Repeat("]", 100_000)
	schema := schemaIn(syntax.JavaScript, "x = {name: 'a', parameters: "+deep+"}")
	if !schema.HasUnknown() || schema.Tree().Len() > jsontree.MaxDepth+10 {
		t.Errorf("deep nesting gives %d nodes", schema.Tree().Len())
	}
	for _, rest := range []string{strings.Repeat(" ", jsontree.MaxSize), "# \xe9"} {
		if tree := syntax.Python.Parse(`x = {"name": "a", "parameters": {}}` + rest); len(tree.Errors) != 1 {
			t.Errorf("want one refusal, got %v", tree.Errors)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("S: T = {'a': (1,)}\ndef f(x):\n  t = Tool(name='a' f'b', parameters=S) # c\n  del t['a']")
	f.Add("const s = `a${b}`; let t = [{name: s, parameters: {...x, a: <p b={1}>c</p>} as T<A, B>}]; t.push(/x/)")
	f.Add("{\"name\": 1, /* a */ \"parameters\": [],} // b\n{\"a\": [}\n")
	f.Fuzz(func(t *testing.T, source string) {
		for language := syntax.JSON; language <= syntax.TypeScript; language++ {
			tree := language.Parse(source)
			file := text.Span{End: len(source)}
			for node := range tree.Root().Subtree() {
				if !file.Covers(node.FullSpan()) || !node.FullSpan().Covers(node.Span()) || node.Span().Len() < 0 {
					t.Fatalf("%d: node %d lies at %v in %v", language, node.ID(), node.Span(), node.FullSpan())
				}
			}
			for value := range tree.Values() {
				if tree.IsCode() && len(jsontree.Parse(value.Raw()).Errors) > 0 {
					t.Fatalf("%d: %s is not JSON", language, value.Raw())
				}
			}
		}
	})
}
