package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

type object = map[string]any

// A client talks to one language server. A JSON-RPC library would encode and decode inside the timed span,
// which for a large reply costs as much as the server's work, so the frames are handled here.
type client struct {
	cmd *exec.Cmd
	in  io.Writer
	out *bufio.Reader
	// queued holds encoded messages that the next await sends, and body is reused for every frame read.
	queued, body []byte
	lastID       int64
	// elapsed sums the timed spans: starting the process, and each await from its first byte to its last.
	elapsed time.Duration
}

func startClient(dir string, argv []string) (c *client, err error) {
	c = &client{cmd: exec.Command(argv[0], argv[1:]...)}
	c.cmd.Dir = dir
	if c.in, err = c.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	out, err := c.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	c.out = bufio.NewReader(out)
	start := time.Now()
	err = c.cmd.Start()
	c.elapsed = time.Since(start)
	return c, err
}

func (c *client) kill() { _ = c.cmd.Process.Kill() } // it fails only if the process has ended

func (c *client) stop() {
	c.kill()
	_ = c.cmd.Wait() // it reports only that the process was killed
}

func (c *client) queue(message object) {
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	if err != nil {
		panic(err) // messages hold only plain values
	}
	c.queued = fmt.Appendf(c.queued, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

// notify queues a notification. It is sent, and timed, with the next call or await.
func (c *client) notify(method string, params object) {
	c.queue(object{"method": method, "params": params})
}

func (c *client) call(method string, params any) (gjson.Result, error) {
	c.lastID++
	c.queue(object{"id": c.lastID, "method": method, "params": params})
	if err := c.await(func(frame []byte) bool { return methodOf(frame) == "" }); err != nil {
		return gjson.Result{}, fmt.Errorf("%s: %w", method, err)
	}
	reply := gjson.ParseBytes(c.body)
	if failure := reply.Get("error"); failure.Exists() {
		return gjson.Result{}, fmt.Errorf("%s is not served: %s", method, failure.Get("message").Str)
	}
	return reply.Get("result"), nil
}

func methodOf(frame []byte) string { return gjson.GetBytes(frame, "method").Str }

// await sends what is queued and reads frames up to the last one wanted, which stays in body.
// The clock stops before isLast looks at that frame.
func (c *client) await(isLast func(frame []byte) bool) error {
	defer time.AfterFunc(patience, c.kill).Stop()
	start := time.Now()
	_, err := c.in.Write(c.queued)
	c.queued = c.queued[:0]
	for err == nil {
		err = c.readFrame()
		if took := time.Since(start); err == nil && isLast(c.body) {
			c.elapsed += took
			return nil
		}
	}
	return fmt.Errorf("the server did not answer: %w", err)
}

func (c *client) readFrame() error {
	length := 0
	for {
		line, err := c.out.ReadString('\n')
		if err != nil {
			return err
		}
		if line == "\r\n" {
			break
		}
		if value, ok := strings.CutPrefix(line, "Content-Length:"); ok {
			if length, err = strconv.Atoi(strings.TrimSpace(value)); err != nil {
				return err
			}
		}
	}
	c.body = slices.Grow(c.body[:0], length)[:length]
	_, err := io.ReadFull(c.out, c.body)
	return err
}

// timed returns the time that the server took over the calls which work makes.
func (c *client) timed(work func() error) (time.Duration, error) {
	before := c.elapsed
	err := work()
	return c.elapsed - before, err
}

// peakMemory reads the server's own high-water mark. The rusage of a child would include this process's memory.
func (c *client) peakMemory() result {
	kilobytes, err := procKilobytes(fmt.Sprintf("/proc/%d/status", c.cmd.Process.Pid), "VmHWM")
	return result{kilobytes / 1024, "MB", err}
}
