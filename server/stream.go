package server

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

const (
	// inputBuffer is what a pipe holds, so that one read takes all the edits that are queued.
	inputBuffer = 64 << 10
	// maxBadHeaders is how many broken headers in a row mean that the start of a message is lost for good.
	maxBadHeaders = 8
)

// stream outlives a malformed message, which the library's stream does not, and stops the server when a pipe ends.
type stream struct {
	frameStream
	stop context.CancelCauseFunc
}

// frameStream is the library's stream, which can also read a message without decoding it.
type frameStream interface {
	jsonrpc2.Stream
	ReadFrame(context.Context) ([]byte, int64, error)
}

// newStream calls idle whenever it is about to wait for input.
func newStream(in io.Reader, out io.Writer, idle func(), stop context.CancelCauseFunc) stream {
	framed := jsonrpc2.NewStream(pipes{bufio.NewReaderSize(in, inputBuffer), out, idle})
	return stream{framed.(frameStream), stop}
}

func (s stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for badHeaders := 0; ; {
		frame, size, err := s.ReadFrame(ctx)
		switch {
		case errors.Is(err, jsonrpc2.ErrInvalidHeader) && badHeaders < maxBadHeaders:
			badHeaders++
			continue
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			s.stop(errFinished)
			return nil, 0, err
		case err != nil:
			s.stop(fmt.Errorf("reading from the editor: %w", err))
			return nil, 0, err
		}
		message, err := jsonrpc2.DecodeMessage(frame)
		if err == nil {
			return message, size, nil
		}
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, err)); err != nil {
			return nil, 0, err
		}
		badHeaders = 0
	}
}

func (s stream) Write(ctx context.Context, message jsonrpc2.Message) (int64, error) {
	size, err := s.frameStream.Write(ctx, message)
	if err != nil {
		s.stop(fmt.Errorf("writing to the editor: %w", err))
	}
	return size, err
}

// pipes joins the input and the output into one connection.
type pipes struct {
	in *bufio.Reader
	io.Writer
	idle func()
}

func (p pipes) Read(dst []byte) (int, error) {
	if p.in.Buffered() == 0 {
		p.idle()
	}
	return p.in.Read(dst)
}

// Close leaves the pipes to Serve's caller, who owns them.
func (pipes) Close() error { return nil }

// codec encodes the protocol's unions, and lets through what is already JSON.
type codec struct{}

func (codec) Marshal(value any) ([]byte, error) {
	if raw, ok := value.(jsonrpc2.RawMessage); ok {
		return raw, nil
	}
	return protocol.Marshal(value)
}

func (codec) Unmarshal(data []byte, value any) error { return protocol.Unmarshal(data, value) }

// encode is for the fields that the protocol leaves untyped. Only a type that JSON cannot hold could fail.
func encode(value any) protocol.LSPAny {
	encoded, err := protocol.Marshal(value)
	if err != nil {
		panic(err)
	}
	return encoded
}
