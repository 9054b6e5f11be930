package core

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"strconv"
	"strings"
)

// APIError is a reply outside 2xx. Printing it shows neither its headers nor its body.
type APIError struct {
	Operation  string
	StatusCode int
	Header     http.Header
	Body       []byte
	// Data points to the body as the type that the spec gives this status. It is nil if there is
	// no such type, or if the body does not fit it.
	Data any
}

func (e *APIError) Error() string { return fmt.Sprintf("%s: HTTP %d", e.Operation, e.StatusCode) }

// GoString keeps the headers and body out of %#v.
func (e *APIError) GoString() string { return e.Error() }

// StatusCode returns the status of the [APIError] in err's chain, or 0 if there is none.
func StatusCode(err error) int {
	var reply *APIError
	if errors.As(err, &reply) {
		return reply.StatusCode
	}
	return 0
}

// TransportError means that no whole reply arrived.
type TransportError struct {
	Operation string
	Err       error
}

func (e *TransportError) Error() string { return e.Operation + ": " + e.Err.Error() }

func (e *TransportError) Unwrap() error { return e.Err }

// Timeout reports whether the attempt ran out of time.
func (e *TransportError) Timeout() bool {
	var cause net.Error
	return errors.As(e.Err, &cause) && cause.Timeout()
}

// DecodeError means that a value does not fit its schema. It never quotes the value.
type DecodeError struct {
	// Path says where, such as $.tasks[0].id.
	Path    string
	Problem string
}

func (e *DecodeError) Error() string { return e.Path + ": " + e.Problem }

// ArgumentError means that a value or a call was refused before anything was sent.
type ArgumentError struct {
	// Name is the argument, or the place within it.
	Name    string
	Problem string
}

func (e *ArgumentError) Error() string { return e.Name + ": " + e.Problem }

// A mismatch gains a step at each level on its way out of the codec.
type mismatch struct {
	expected string
	step     any
	inner    *mismatch
}

func expected(what string) *mismatch { return &mismatch{expected: what} }

// at takes a member's name or an item's index.
func (m *mismatch) at(step any) *mismatch { return &mismatch{m.expected, step, m} }

var plainName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func (m *mismatch) path(root string) string {
	steps := []string{root}
	for ; m.inner != nil; m = m.inner {
		switch name, isName := m.step.(string); {
		case !isName:
			steps = append(steps, fmt.Sprintf("[%d]", m.step))
		case plainName.MatchString(name):
			steps = append(steps, "."+name)
		default:
			steps = append(steps, "["+strconv.Quote(name)+"]")
		}
	}
	return strings.Join(steps, "")
}
