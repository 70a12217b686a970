package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"tooldef/internal/mcpclient"
	"tooldef/internal/wording"
)

const (
	serverArguments = "(URL | -- COMMAND [ARG...])"
	// unnamedServer stands for a server on the command line, whose URL or arguments may hold a key.
	unnamedServer = "server"
	// maxServersAtOnce bounds the memory that a long config takes.
	maxServersAtOnce = 16
	// The servers that fail share maxLogLines of their standard error, but each gets minLogLines.
	maxLogLines = 20
	minLogLines = 5
)

// liveOptions is the flags for asking a live MCP server.
type liveOptions struct {
	flags   *pflag.FlagSet
	timeout time.Duration
	headers []string
}

func (o *liveOptions) define(flags *pflag.FlagSet) {
	o.flags = flags
	flags.DurationVar(&o.timeout, "timeout", time.Minute, "the `TIME` that a server gets to list its tools, such as 30s")
	// The value is checked later, since the error for a flag would print it.
	flags.Func("header", "send this `'K: V'` to the server's URL; repeatable", func(header string) error {
		o.headers = append(o.headers, header)
		return nil
	})
}

// namedServer returns the server that the command line names.
func (o *liveOptions) namedServer(args []string) (mcpclient.Server, error) {
	isURL := len(args) == 1 && mcpclient.IsURL(args[0])
	isCommand := len(args) > 0 && o.flags.ArgsLenAtDash() == 0
	switch {
	case isURL:
		headers, err := parseHeaders(o.headers)
		return mcpclient.Server{URL: args[0], Headers: headers}, err
	case !isCommand:
		return mcpclient.Server{}, errors.New(`name one server: an http:// or https:// URL, or a command after "--", as in: -- node server.js`)
	case o.headers != nil:
		return mcpclient.Server{}, errors.New("--header needs a URL. A command gets our environment")
	}
	return mcpclient.Server{Command: args}, nil
}

func parseHeaders(lines []string) (map[string]string, error) {
	headers := map[string]string{}
	for _, line := range lines {
		name, value, found := strings.Cut(line, ":")
		if !found || name == "" || strings.ContainsAny(name, " \t=") {
			return nil, errors.New("--header takes 'Name: value'")
		}
		headers[name] = strings.TrimSpace(value)
	}
	return headers, nil
}

// answer is what came of asking one server.
type answer struct {
	server  mcpclient.Server
	listing *mcpclient.Listing
	err     error
}

// askAll asks the servers side by side, and returns their answers in order. With several, it shows progress.
// A signal to stop ends the servers first, and is the only error.
func (o *liveOptions) askAll(c console, servers []mcpclient.Server) ([]answer, error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	answers := make([]answer, len(servers))
	finished := make(chan *answer, len(servers))
	slots := make(chan struct{}, maxServersAtOnce)
	for i, server := range servers {
		go func() {
			slots <- struct{}{}
			listing, err := mcpclient.List(ctx, server, o.timeout)
			<-slots
			answers[i] = answer{server, listing, err}
			finished <- &answers[i]
		}()
	}
	for count := range servers {
		if a := <-finished; len(servers) > 1 && ctx.Err() == nil {
			c.say("[%d/%d] %s: %s", count+1, len(servers), a.server.Name, a.outcome())
		}
	}
	if ctx.Err() != nil {
		return nil, errors.New("interrupted")
	}
	return answers, nil
}

func (a answer) outcome() string {
	if a.err != nil {
		return "failed"
	}
	return wording.Count(a.listing.Tools, "tool")
}

// notes returns the lines that tell of a failure, or of a change to the list. logLines bounds those of the server's log.
func (a answer) notes(logLines int) (lines []string) {
	subject := "the server"
	if a.server.Name != "" {
		subject += " " + wording.Quote(a.server.Name)
	}
	if a.err == nil {
		if a.listing.IsMasked {
			lines = append(lines, subject+" repeats the value of a header or a variable in its tools. It was masked with x and 1")
		}
		return lines
	}
	lines = append(lines, fmt.Sprintf("cannot list the tools of %s: %v", subject, a.err))
	if failure, ok := errors.AsType[*mcpclient.Error](a.err); ok {
		for _, line := range failure.LastLines(logLines) {
			lines = append(lines, "| "+line)
		}
	}
	return lines
}
