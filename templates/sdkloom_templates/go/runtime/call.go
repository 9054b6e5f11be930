package core

import (
	"context"
	"fmt"
	"io"
	"reflect"
	"strconv"
)

// Service is what generated code says of an API.
type Service struct {
	Server          string
	ServerVariables map[string]string
	VersionHeader   string
	Version         string
	TokenURL        string
	Schemes         []Scheme
}

// Scheme is where one of the client's credentials goes.
type Scheme struct {
	Name string
	// Credential is token, basic or api_key.
	Credential string
	// In is header, query or cookie.
	In     string
	Key    string
	Prefix string
}

// Call is what generated code says of one call.
type Call struct {
	ID     string
	Method string
	Path   string
	// PathParams fill the placeholders of Path.
	PathParams []Param
	// Params is a struct, or a pointer to one, whose tags say where each field goes.
	Params any
	// Body is sent as JSON. RawBody, a string or an [io.Reader], is sent as it is.
	Body    any
	RawBody any
	// OptionalBody leaves out a body that is nil or absent.
	OptionalBody bool
	// MediaType is that of the body or form, if not application/json.
	MediaType string
	Server    string
	Accept    string
	// OptionalResult lets a reply have no body.
	OptionalResult bool
	// Variants names the variant of the result that a status picks.
	Variants map[int]string
	// Security lists alternatives, each as the names of its schemes.
	Security   [][]string
	Idempotent bool
	// Errors has a pointer to the body's type for each status, range or "default".
	Errors map[string]any
}

// Fetch makes a call that has no result. It and its kin are for generated code.
func Fetch(ctx context.Context, t *Transport, call Call, options []Option) error {
	_, err := t.perform(ctx, &call, options, false)
	return err
}

// FetchText makes a call whose result is text.
func FetchText(ctx context.Context, t *Transport, call Call, options []Option) (string, error) {
	reply, err := t.perform(ctx, &call, options, false)
	return string(reply.content), err
}

// FetchStream makes a call whose result is a download. The caller closes it.
func FetchStream(ctx context.Context, t *Transport, call Call, options []Option) (io.ReadCloser, error) {
	reply, err := t.perform(ctx, &call, options, true)
	if err != nil {
		return nil, err
	}
	return reply.Body, nil
}

// FetchJSON makes a call whose result is JSON.
func FetchJSON[T any](ctx context.Context, t *Transport, call Call, options []Option) (T, error) {
	var result, none T
	if err := t.fetchInto(ctx, &call, options, &result); err != nil {
		return none, err
	}
	return result, nil
}

// FetchModel is [FetchJSON] for a struct. The pointer is nil only with an error.
func FetchModel[T any](ctx context.Context, t *Transport, call Call, options []Option) (*T, error) {
	result := new(T)
	if err := t.fetchInto(ctx, &call, options, result); err != nil {
		return nil, err
	}
	return result, nil
}

func (t *Transport) fetchInto(ctx context.Context, call *Call, options []Option, result any) error {
	reply, err := t.perform(ctx, call, options, false)
	if err != nil || (call.OptionalResult && len(reply.content) == 0) {
		return err
	}
	return call.wrap(unmarshalVariant(reply.content, result, call.Variants[reply.StatusCode]))
}

// wrap names the operation in an error that does not.
func (call *Call) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", call.ID, err)
}

func (call *Call) apiError(r reply) *APIError {
	failure := &APIError{Operation: call.ID, StatusCode: r.StatusCode, Header: r.Header, Body: r.content}
	status := strconv.Itoa(r.StatusCode)
	for _, key := range []string{status, status[:1] + "XX", "default"} {
		if example, declared := call.Errors[key]; declared {
			data := reflect.New(reflect.TypeOf(example).Elem()).Interface()
			if Unmarshal(r.content, data) == nil {
				failure.Data = data
			}
			break
		}
	}
	return failure
}
