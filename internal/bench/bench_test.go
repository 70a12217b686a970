package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"
)

func TestRaceGivesMediansAndNoFigureAfterAFailure(t *testing.T) {
	replay := func(milliseconds ...time.Duration) trial {
		return func() (took time.Duration, err error) {
			took, milliseconds = milliseconds[0], milliseconds[1:]
			if took == 0 {
				err = errors.New("skipped the work")
			}
			return took * time.Millisecond, err
		}
	}
	got := fmt.Sprint(race(schedule{warmUp: 1, rounds: 3}, replay(900, 50, 2, 3), replay(1, 1, 0)))
	if want := "[3.0 ms failed]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestUnservedRequestHasNoTime(t *testing.T) {
	const reply = `{"jsonrpc":"2.0","id":1,"error":{"code":-32601,"message":"method not found"}}`
	c := &client{in: io.Discard, out: bufio.NewReader(strings.NewReader(fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(reply), reply)))}
	if _, err := c.call("textDocument/hover", object{}); err == nil || !strings.Contains(err.Error(), "not served") {
		t.Errorf("got %v, want an error that says it is not served", err)
	}
}

// Each output is whole with its two reports. With only the first, it is that of a program which stopped early.
func TestStoppingEarlyIsCaught(t *testing.T) {
	const source = `{"tools": [{"name": "get_weather", "description": "Returns the forecast for the user's city.",
		"input_schema": {"type": "object", "properties": {}, "additionalProperties": false}}]}`
	in := &input{files: []*file{newFile("a.tools.json", source), newFile("b.tools.json", source)}}
	for name, c := range map[string]struct {
		verify          func(*input, string) error
		report, summary string
	}{
		"tooldef": {verifyConcise, "FILE:2:56: warning[portable-additional-properties]: ...\n", ""},
		"Biome":   {verifyBiome, "", "Checked COUNT files"},
	} {
		var output strings.Builder
		for i, f := range in.files {
			output.WriteString(strings.ReplaceAll(c.report, "FILE", f.path))
			err := c.verify(in, output.String()+strings.ReplaceAll(c.summary, "COUNT", fmt.Sprint(i+1)))
			if isWhole := i == 1; (err == nil) != isWhole {
				t.Errorf("%s, after %d of 2 files: %v", name, i+1, err)
			}
		}
	}
}

func TestTableKeepsTheMedianRunAndAnyFailure(t *testing.T) {
	peerTimes := []float64{9, 2, 30, 4, 3}
	rows := medianOfRuns(func() []row {
		ours, theirs := result{value: 1, unit: "ms"}, result{value: peerTimes[0], unit: "ms"}
		peerTimes = peerTimes[1:]
		flaky := ours
		if len(peerTimes) == 0 {
			flaky = result{err: errors.New("skipped the work")}
		}
		return []row{{"steady", "peer", ours, theirs}, {"flaky", "peer", flaky, theirs}}
	})
	var out strings.Builder
	err := printTable(&out, rows)
	if !strings.HasSuffix(out.String(), "| steady | 1.0 ms | peer | 4.0 ms | 4.0x |\n") || fmt.Sprint(err) != "flaky: skipped the work" {
		t.Errorf("got %q and %v", out.String(), err)
	}
}
