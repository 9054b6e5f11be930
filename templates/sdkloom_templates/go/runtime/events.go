package core

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"iter"
	"strings"
)

// Event is one server-sent event.
type Event[T any] struct {
	// Type is "message" if the server named none.
	Type string
	// ID is the last one that the stream gave.
	ID   string
	Data T
}

// FetchEvents makes a call whose result is a stream of events, each time it is ranged over. Data
// is JSON unless T is string. An error is the last thing yielded.
func FetchEvents[T any](ctx context.Context, t *Transport, call Call, options []Option) iter.Seq2[Event[T], error] {
	return func(yield func(Event[T], error) bool) {
		err := t.readEvents(ctx, &call, options, func(raw Event[string]) (bool, error) {
			event := Event[T]{Type: raw.Type, ID: raw.ID}
			if text, ok := any(&event.Data).(*string); ok {
				*text = raw.Data
			} else if err := Unmarshal([]byte(raw.Data), &event.Data); err != nil {
				return false, err
			}
			return yield(event, nil), nil
		})
		if err != nil {
			yield(Event[T]{}, err)
		}
	}
}

// readEvents parses text/event-stream. A [DONE] event ends it, and an unfinished last one is dropped.
func (t *Transport) readEvents(ctx context.Context, call *Call, options []Option, take func(Event[string]) (more bool, err error)) error {
	reply, err := t.perform(ctx, call, options, true)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	mediaType := strings.ToLower(reply.Header.Get("Content-Type"))
	if reply.StatusCode != 204 && !strings.HasPrefix(mediaType, "text/event-stream") {
		return call.wrap(&DecodeError{"$", "the reply is not an event stream"})
	}
	lines := lineReader{reader: bufio.NewReader(reply.Body)}
	var name, id string
	var data []string
	for isFirst := true; ; isFirst = false {
		line, err := lines.read()
		switch {
		case err == io.EOF:
			return nil
		case ctx.Err() != nil:
			return call.wrap(ctx.Err())
		case err != nil:
			return &TransportError{call.ID, err}
		case isFirst:
			line = strings.TrimPrefix(line, "\uFEFF")
		}
		field, value, _ := strings.Cut(line, ":")
		value = strings.TrimPrefix(value, " ")
		switch {
		case field == "data":
			data = append(data, value)
		case field == "event":
			name = value
		case field == "id":
			id = value
		case line == "" && len(data) == 1 && data[0] == "[DONE]":
			return nil
		case line == "":
			if len(data) > 0 {
				if more, err := take(Event[string]{cmp.Or(name, "message"), id, strings.Join(data, "\n")}); !more {
					return call.wrap(err)
				}
			}
			name, data = "", nil
		}
	}
}

// A lineReader ends a line at CR, LF or both, without waiting to see what follows a CR.
type lineReader struct {
	reader *bufio.Reader
	last   byte
}

func (l *lineReader) read() (string, error) {
	var line strings.Builder
	for {
		c, err := l.reader.ReadByte()
		isSecondHalf := c == '\n' && l.last == '\r'
		l.last = c
		switch {
		case isSecondHalf:
		case err != nil || c == '\r' || c == '\n':
			return line.String(), err
		default:
			line.WriteByte(c)
		}
	}
}
