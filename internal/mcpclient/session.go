package mcpclient

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"tooldef/internal/version"
)

// lastInitializeRevision is the last revision of MCP in which a session starts with initialize.
const lastInitializeRevision = "2025-11-25"

// ask connects, and follows every page of tools/list.
func ask(ctx context.Context, tap *tap) (*Listing, error) {
	session, err := connect(ctx, tap)
	if err != nil {
		return nil, explain("the handshake", err)
	}
	server := session.InitializeResult()
	offersTools := server.Capabilities != nil && server.Capabilities.Tools != nil
	tools, err := listPages(ctx, session, tap)
	if !offersTools && errors.Is(err, &jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound}) {
		err = nil // a server of prompts or resources only
	}
	if err != nil {
		return nil, err
	}
	listing := &Listing{Tools: len(tools)}
	if server.ServerInfo != nil {
		listing.ServerName = server.ServerInfo.Name
	}
	listing.JSON, err = layOut(tools)
	return listing, err
}

// connect tries initialize first, and then the current revision's server/discover. A server that knows only the
// latter must refuse the former, while an older server may crash or hang on a method that it does not know.
func connect(ctx context.Context, tap *tap) (*mcp.ClientSession, error) {
	client := mcp.NewClient(
		&mcp.Implementation{Name: "tooldef", Version: version.String()},
		&mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}},
	)
	session, err := client.Connect(ctx, tap, &mcp.ClientSessionOptions{ProtocolVersion: lastInitializeRevision})
	if err == nil || ctx.Err() != nil {
		return session, err
	}
	if session, secondErr := client.Connect(ctx, tap, nil); secondErr == nil {
		return session, nil
	}
	return nil, err
}

func listPages(ctx context.Context, session *mcp.ClientSession, tap *tap) (tools [][]byte, err error) {
	cursor := ""
	seen := map[string]bool{}
	for range maxPages {
		if _, err := session.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor}); err != nil {
			return nil, explain(methodListTools, err)
		}
		page := tap.result(methodListTools)
		list, next := page.Get("tools"), page.Get("nextCursor")
		if !list.IsArray() {
			return nil, errors.New(`its answer to tools/list has no array under "tools"`)
		}
		for _, tool := range list.Array() {
			tools = append(tools, []byte(tool.Raw))
		}
		cursor = next.Str
		switch {
		case next.Type != gjson.String && next.Type != gjson.Null:
			return nil, errors.New(`its "nextCursor" is not a string`)
		case cursor == "":
			return tools, nil
		case seen[cursor]:
			return nil, errors.New("its pages never end: it gave the same cursor twice")
		}
		seen[cursor] = true
	}
	return nil, fmt.Errorf("its pages never end: it has more after %d", maxPages)
}

// explain digs the cause out of the SDK's chain of errors.
func explain(step string, err error) error {
	if ours, ok := errors.AsType[*Error](err); ok {
		return ours
	}
	if request, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("it cannot be reached: %w", request.Err) // without the URL, which may hold a key
	}
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok {
		err = refusal
	}
	return fmt.Errorf("%s failed: %w", step, err)
}
