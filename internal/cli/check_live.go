package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"

	"tooldef/internal/engine"
	"tooldef/internal/mcpclient"
	"tooldef/internal/provider"
	"tooldef/internal/shape"
	"tooldef/internal/tooldoc"
	"tooldef/internal/workspace"
)

func (o *checkOptions) isLive() bool { return o.mcp || o.mcpConfig != "" }

// liveConflict returns why the flags for live servers do not go with the rest.
func (o *checkOptions) liveConflict(args []string) error {
	given := o.live.flags.Changed
	switch {
	case o.live.headers != nil && !o.mcp:
		return errors.New("--header needs --mcp and a URL")
	case given("timeout") && !o.isLive():
		return errors.New("--timeout needs --mcp or --mcp-config")
	case !o.isLive():
		return nil
	case o.fix || o.diff:
		return errors.New("a live server's tools cannot be fixed from here. Change its source: docs/mcp.md shows how for Zod, Pydantic and FastMCP")
	case o.mcp && o.mcpConfig != "":
		return errors.New("use --mcp or --mcp-config, not both")
	case o.mcpConfig != "" && len(args) > 0:
		return errors.New("--mcp-config takes no path and no command")
	case given("shape") || given("stdin-filename"):
		return errors.New("--shape and --stdin-filename do not apply to a live server")
	}
	return nil
}

// checkServers asks the servers that the command line names, and checks their tools.
func (r *checkRun) checkServers(args []string) error {
	servers, err := r.servers(args)
	if err != nil {
		return err
	}
	if len(r.withValidConfigs([]input{{path: r.absolute(unnamedServer)}})) == 0 {
		return nil
	}
	answers, err := r.live.askAll(r.console, servers)
	if err != nil {
		return err
	}
	logLines := r.logLinesOfEach(answers)
	for _, a := range answers {
		r.notes = append(r.notes, a.notes(logLines)...)
		if a.err != nil {
			r.hadTrouble = true
		} else {
			r.checkListing(a)
		}
	}
	return nil
}

func (r *checkRun) logLinesOfEach(answers []answer) int {
	failures := 0
	for _, a := range answers {
		if a.err != nil {
			failures++
		}
	}
	if r.all || failures == 0 {
		return maxLogLines
	}
	return max(maxLogLines/failures, minLogLines)
}

func (r *checkRun) servers(args []string) ([]mcpclient.Server, error) {
	if r.mcp {
		server, err := r.live.namedServer(args)
		return []mcpclient.Server{server}, err
	}
	path := r.absolute(r.mcpConfig)
	source, err := workspace.ReadNamed(path)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", r.mcpConfig, workspace.Cause(err))
	}
	servers, err := mcpclient.ParseConfig(source, path)
	if err != nil {
		return nil, fmt.Errorf("%s is not a client's config: %w", r.mcpConfig, err)
	}
	return servers, nil
}

func (r *checkRun) checkListing(a answer) {
	name := cmp.Or(a.server.Name, a.listing.ServerName, unnamedServer)
	totals := &r.reporter.Totals
	// The server counts as a file in the current folder, so that "ignore" can name it under "files".
	settings := r.configs.Settings(filepath.Join(r.workingDir, url.PathEscape(name)))
	settings.Document = tooldoc.Options{
		Shape:      shape.MCP,
		Targets:    settings.Document.Targets,
		ServerName: a.server.Name, // what a server calls itself need not be what a client calls it
		OtherTools: totals.Tools,
	}
	if settings.Document.Targets == nil {
		settings.Document.Targets = []provider.Target{provider.Common}
	}
	analysis := engine.Analyze(a.listing.JSON, settings)
	totals.Servers++
	totals.Tools += a.listing.Tools
	file := r.reportedFile(name, analysis)
	file.IsLive = true
	r.reporter.Add(file)
}
