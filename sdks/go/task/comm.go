// SPDX-License-Identifier: Apache-2.0

package task

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"reflect"
	"sync"
	"time"

	"github.com/tinylib/msgp/msgp"

	"sdkloom.example/airflow/core"
	"sdkloom.example/airflow/supervisor"
)

// ErrNotFound is in the chain of the error for an XCom, Variable or Connection that does not exist.
var ErrNotFound = errors.New("not found")

var (
	errDisconnected = errors.New("the supervisor has gone")
	errEnded        = errors.New("the task has ended")
)

// Error is the supervisor's refusal of a request.
type Error struct {
	Request string
	Type    supervisor.ErrorType
	// Detail is left out of the message, since it may quote what was sent.
	Detail map[string]json.RawMessage
}

func (e *Error) Error() string {
	if status := e.Detail["status_code"]; status != nil {
		return fmt.Sprintf("%s: %s, status %s", e.Request, e.Type, status)
	}
	return fmt.Sprintf("%s: %s", e.Request, e.Type)
}

// Is makes the refusals that mean a missing value match [ErrNotFound].
func (e *Error) Is(target error) bool {
	switch e.Type {
	case supervisor.ErrorTypeXcomNotFound, supervisor.ErrorTypeVariableNotFound, supervisor.ErrorTypeConnectionNotFound:
		return target == ErrNotFound
	}
	return false
}

// A comm is the socket for requests. Each frame is a length and a msgpack array: [id, body] to the
// supervisor, and [id, body, error] from it.
type comm struct {
	conn    net.Conn
	timeout time.Duration

	mutex   sync.Mutex // Guards what follows, and writes to conn.
	lastID  int64
	waiting map[int64]chan frame
	ended   bool
}

// The slots of a frame are still msgpack, so that one bad value fails only its own request.
type frame struct {
	id            int64
	body, failure []byte
}

func (c *comm) read() (f frame, err error) {
	var size uint32
	if err := binary.Read(c.conn, binary.BigEndian, &size); err != nil {
		return f, err
	}
	var packed bytes.Buffer
	if _, err := io.CopyN(&packed, c.conn, int64(size)); err != nil {
		return f, err
	}
	_, rest, err := msgp.ReadArrayHeaderBytes(packed.Bytes())
	if err == nil {
		f.id, rest, err = msgp.ReadInt64Bytes(rest)
	}
	for _, slot := range []*[]byte{&f.body, &f.failure} {
		if whole := rest; err == nil && len(rest) > 0 {
			if rest, err = msgp.Skip(rest); !msgp.IsNil(whole) {
				*slot = whole[:len(whole)-len(rest)]
			}
		}
	}
	return f, err
}

// deliver hands each reply to the request with its id, until the socket closes.
func (c *comm) deliver() {
	for {
		f, err := c.read()
		c.mutex.Lock()
		if err != nil {
			for _, reply := range c.waiting {
				close(reply)
			}
			c.waiting = nil
			c.mutex.Unlock()
			return
		}
		if reply := c.waiting[f.id]; reply != nil {
			reply <- f
			delete(c.waiting, f.id)
		}
		c.mutex.Unlock()
	}
}

// send refuses anything after the last message, which a handler's stray goroutine might try.
func (c *comm) send(message any, isLast bool) (<-chan frame, error) {
	body, err := pack(message)
	if err != nil {
		return nil, err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	switch {
	case c.ended:
		return nil, errEnded
	case c.waiting == nil:
		return nil, errDisconnected
	case int64(len(body)) > math.MaxUint32-16:
		return nil, errors.New("a message must be under 4 GiB")
	}
	c.lastID, c.ended = c.lastID+1, isLast
	packed := append(msgp.AppendInt64(msgp.AppendArrayHeader(make([]byte, 4), 2), c.lastID), body...)
	binary.BigEndian.PutUint32(packed, uint32(len(packed)-4))
	reply := make(chan frame, 1)
	c.waiting[c.lastID] = reply
	_ = c.conn.SetWriteDeadline(time.Now().Add(c.timeout)) // It fails only if Write will.
	if _, err = c.conn.Write(packed); err != nil {
		c.conn.Close() // Half a frame may have gone.
	}
	return reply, err
}

// request sends a message of package supervisor, and decodes the reply into result unless that is nil.
func (c *comm) request(ctx context.Context, message, result any) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	reply, err := c.send(message, false)
	if err == nil {
		err = c.await(ctx, reply, result)
	}
	return named(message, err)
}

// finish sends the last message. The supervisor may hang up instead of acknowledging it.
func (c *comm) finish(message any) error {
	reply, err := c.send(message, true)
	if err == nil {
		if err = c.await(context.Background(), reply, nil); err == errDisconnected {
			return nil
		}
	}
	return named(message, err)
}

func named(message any, err error) error {
	name := reflect.TypeOf(message).Name()
	if refusal, ok := err.(*Error); ok {
		refusal.Request = name
	} else if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return err
}

// await has a time limit, since the supervisor never answers a request that it cannot read.
func (c *comm) await(ctx context.Context, reply <-chan frame, result any) error {
	select {
	case f, isOpen := <-reply:
		if !isOpen {
			return errDisconnected
		}
		return f.decode(result)
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(c.timeout):
		return fmt.Errorf("no reply within %v: %w", c.timeout, context.DeadlineExceeded)
	}
}

// decode finds a refusal in either slot: expected ones come as the body.
func (f frame) decode(result any) error {
	packed := f.body
	if f.failure != nil {
		packed = f.failure
	}
	kind, text, err := unpack(packed)
	switch {
	case err != nil:
		return err
	case f.failure != nil || kind == "ErrorResponse":
		var refusal supervisor.ErrorResponse
		if err := core.Unmarshal(text, &refusal); err != nil {
			return err
		}
		return &Error{Type: refusal.Error.Or(supervisor.ErrorTypeGenericError), Detail: refusal.Detail.Value}
	case result == nil:
		return nil
	}
	return core.Unmarshal(text, result)
}
