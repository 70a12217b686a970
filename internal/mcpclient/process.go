package mcpclient

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/tidwall/gjson"

	"tooldef/internal/text"
)

const (
	// exitGrace is how long a server gets to exit by itself, and its pipes to drain.
	exitGrace = 100 * time.Millisecond
	// exitAfterOutput is how long we wait for the exit code of a server whose output has ended.
	exitAfterOutput = time.Second
	// maxStrayOutput bounds the lines on standard output that are not messages, such as a banner.
	maxStrayOutput = 1 << 20
)

// process is a server on standard input and output. The SDK's own transport would wait seconds for it to exit,
// leave its children running, and stop at the first stray line.
type process struct {
	command *exec.Cmd
	stdin   io.WriteCloser
	stdout  *os.File
	stderr  *tail
	// messages is closed once ended says why there are no more.
	messages chan jsonrpc.Message
	ended    error
	// exited is closed when the server has exited, and abandoned when nobody wants its messages.
	exited, abandoned chan struct{}
}

func startProcess(server Server, abort context.CancelCauseFunc) (*process, error) {
	p := &process{
		command:   exec.Command(server.Command[0], server.Command[1:]...),
		stderr:    &tail{abort: abort},
		messages:  make(chan jsonrpc.Message),
		exited:    make(chan struct{}),
		abandoned: make(chan struct{}),
	}
	p.command.Dir = server.Dir
	p.command.Env = p.command.Environ()
	for name, value := range server.Env {
		p.command.Env = append(p.command.Env, name+"="+value)
	}
	if err := p.start(); err != nil {
		return nil, fmt.Errorf("it cannot be started: %w", err)
	}
	go func() {
		_ = p.command.Wait()    // ProcessState tells how it went
		kill(p.command.Process) // its children would hold its output open
		close(p.exited)
	}()
	go func() {
		p.ended = p.readMessages()
		close(p.messages)
	}()
	return p, nil
}

func (p *process) start() (err error) {
	if p.command.Dir != "" {
		if _, err := os.Stat(p.command.Dir); err != nil {
			return err // starting would blame the program
		}
	}
	// Wait would close a StdoutPipe before the last messages are read.
	var childStdout *os.File
	if p.stdout, childStdout, err = os.Pipe(); err != nil {
		return err
	}
	defer childStdout.Close()
	p.command.Stdout, p.command.Stderr, p.command.WaitDelay = childStdout, p.stderr, exitGrace
	if p.stdin, err = p.command.StdinPipe(); err == nil {
		err = startContained(p.command)
	}
	if err != nil {
		p.stdout.Close()
	}
	return err
}

// readMessages passes on the server's messages, and returns why there are no more.
func (p *process) readMessages() error {
	lines := bufio.NewReaderSize(io.LimitReader(p.stdout, maxOutput), 64<<10)
	total, stray := 0, 0
	for {
		line, readErr := lines.ReadBytes('\n')
		total += len(line)
		if total >= maxOutput || stray > maxStrayOutput {
			return errFlood
		}
		if isMessage(line) {
			if err := p.deliver(line); err != nil {
				return err
			}
		} else {
			stray += len(line)
			_, _ = p.stderr.Write(line) // it may explain a failure
		}
		if readErr != nil {
			return p.whyEnded()
		}
	}
}

// isMessage tells a message, even a faulty one, from a line of a log. An answer without an ID counts as such a line:
// some servers give one to a notification, and it answers nothing that we wait for.
func isMessage(line []byte) bool {
	if !bytes.HasPrefix(trimLine(line), []byte("{")) || !gjson.GetBytes(line, "jsonrpc").Exists() {
		return false
	}
	return gjson.GetBytes(line, "id").Type != gjson.Null || gjson.GetBytes(line, "method").Exists()
}

func trimLine(line []byte) []byte { return bytes.Trim(line, " \t\r\n"+text.BOM) }

func (p *process) deliver(line []byte) error {
	message, err := jsonrpc.DecodeMessage(trimLine(line))
	if err != nil {
		return &Error{Reason: "it sent a message that is not valid JSON-RPC"}
	}
	select {
	case p.messages <- message:
		return nil
	case <-p.abandoned:
		return io.EOF
	}
}

func (p *process) whyEnded() error {
	select {
	case <-p.exited:
		return &Error{Reason: "it ended before it listed its tools (" + p.command.ProcessState.String() + ")"}
	case <-time.After(exitAfterOutput):
		return &Error{Reason: "it closed its standard output"}
	}
}

func (p *process) close() string {
	close(p.abandoned)
	p.stdin.Close()
	terminate(p.command.Process)
	select {
	case <-p.exited:
	case <-time.After(exitGrace):
		kill(p.command.Process)
		<-p.exited
	}
	p.stdout.Close()
	return p.stderr.String()
}
