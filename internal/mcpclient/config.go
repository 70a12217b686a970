package mcpclient

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"

	"tooldef/internal/text"
)

// ParseConfig returns the servers in a client's config at an absolute path, in its order, less the disabled ones.
// A faulty entry is returned too: List then says what is wrong with it.
func ParseConfig(source, path string) ([]Server, error) {
	withoutComments := pretty.Spec([]byte(strings.TrimPrefix(source, text.BOM)))
	if !gjson.ValidBytes(withoutComments) {
		return nil, errors.New("it is not JSON") // a parser's message could quote a secret
	}
	var servers []Server
	entries := firstOf(gjson.ParseBytes(withoutComments), "mcpServers", "servers", "mcp.servers")
	if entries.IsObject() {
		entries.ForEach(func(name, entry gjson.Result) bool {
			isDisabled := entry.Get("disabled").Bool() || entry.Get("enabled").Raw == "false"
			if !isDisabled {
				servers = append(servers, readEntry(name.Str, entry, path))
			}
			return true
		})
	}
	if servers == nil {
		return nil, errors.New(`it has no enabled server under "mcpServers" or "servers"`)
	}
	return servers, nil
}

func firstOf(object gjson.Result, paths ...string) gjson.Result {
	for _, path := range paths {
		if value := object.Get(path); value.Exists() {
			return value
		}
	}
	return gjson.Result{}
}

func readEntry(name string, entry gjson.Result, configPath string) Server {
	project, isOfProject := projectOf(configPath)
	e := &expander{project: project, variable: regexp.MustCompile(`\$\{[^}]+\}`)}
	server := Server{Name: name}
	command, address := entry.Get("command"), firstOf(entry, "url", "serverUrl", "httpUrl")
	switch {
	case command.Str != "":
		for _, word := range slices.Concat([]gjson.Result{command}, entry.Get("args").Array()) {
			server.Command = append(server.Command, e.expand(word))
		}
		server.Env, server.Dir = e.expandAll(entry.Get("env")), e.expand(entry.Get("cwd"))
		if isOfProject && !filepath.IsAbs(server.Dir) {
			server.Dir = filepath.Join(project, server.Dir)
		}
	case address.Str != "":
		server.URL, server.Headers = e.expand(address), e.expandAll(entry.Get("headers"))
		server.UsesSSE = entry.Get("type").Str == "sse"
	default:
		e.problem = errors.New(`its entry has neither a "command" nor a "url"`)
	}
	server.variables, server.problem = e.values, e.problem
	return server
}

// projectOf returns the folder that a config stands for, and whether clients start its servers there.
func projectOf(configPath string) (folder string, isOfProject bool) {
	folder = filepath.Dir(configPath)
	if name := filepath.Base(folder); name == ".vscode" || name == ".cursor" {
		return filepath.Dir(folder), true
	}
	return folder, filepath.Base(configPath) == ".mcp.json"
}

// expander puts in the variables of one entry.
type expander struct {
	project  string
	variable *regexp.Regexp
	// values is what was taken from the environment, and problem the last variable that had no value.
	values  []string
	problem error
}

func (e *expander) expandAll(object gjson.Result) map[string]string {
	expanded := map[string]string{}
	for name, value := range object.Map() {
		if value.Type != gjson.Null {
			expanded[name] = e.expand(value)
		}
	}
	return expanded
}

func (e *expander) expand(value gjson.Result) string {
	return e.variable.ReplaceAllStringFunc(value.String(), e.valueOf)
}

// valueOf reads ${VAR}, ${VAR:-default}, ${env:VAR} and the editors' folders.
func (e *expander) valueOf(reference string) string {
	name, fallback, hasFallback := strings.Cut(reference[len("${"):len(reference)-len("}")], ":-")
	switch {
	case name == "workspaceFolder":
		return e.project
	case name == "workspaceFolderBasename":
		return filepath.Base(e.project)
	case name == "/", name == "pathSeparator":
		return string(filepath.Separator)
	case name == "userHome":
		home, _ := os.UserHomeDir()
		return home
	case strings.HasPrefix(name, "input:"):
		e.problem = fmt.Errorf("its entry needs ${%s}, which only the editor can ask for. Use ${env:NAME}", name)
		return ""
	}
	name = strings.TrimPrefix(name, "env:")
	value, isSet := os.LookupEnv(name)
	if value == "" && hasFallback {
		return fallback
	}
	if !isSet {
		e.problem = fmt.Errorf("its entry needs the variable %s, which is not set", name)
	}
	e.values = append(e.values, value)
	return value
}
