package core

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const (
	maxRetryAfter = time.Minute
	firstBackoff  = 500 * time.Millisecond
)

// Transport makes the calls that generated methods describe. It is safe for concurrent use.
type Transport struct {
	service *Service
	// Behind a pointer, so that no verb of package fmt prints the credentials.
	settings  *settings
	base      *url.URL
	prefix    string
	baseGiven bool
	err       error // A bad base URL fails each call.
}

// NewTransport is for generated code.
func NewTransport(service *Service, baseURL string, options []Option) *Transport {
	s := &settings{client: &http.Client{}, timeout: 30 * time.Second, retries: 2}
	if service.VersionHeader != "" {
		WithHeader(service.VersionHeader, service.Version)(s)
	}
	Options(options...)(s)
	t := &Transport{service: service, settings: s, baseGiven: baseURL != ""}
	if t.base, t.err = baseURLOf(service, baseURL, s.variables); t.err == nil {
		t.prefix = prefixOf(t.base)
	}
	return t
}

type reply struct {
	*http.Response
	// content is nil for a stream that succeeded, whose body is still to be read.
	content []byte
}

func (r reply) ok() bool { return r.StatusCode/100 == 2 }

func (t *Transport) perform(ctx context.Context, call *Call, options []Option, isStream bool) (reply, error) {
	s, o, err := t.prepare(call, options)
	if err != nil {
		return reply{}, call.wrap(err)
	}
	return t.exchange(ctx, s, call, o, isStream)
}

func (t *Transport) prepare(call *Call, options []Option) (*settings, *outgoing, error) {
	prefix, err := t.prefix, t.err
	if call.Server != "" && !t.baseGiven {
		var base *url.URL
		if base, err = cmp.Or(t.base, &url.URL{}).Parse(call.Server); err != nil || !isHTTP(base) {
			return nil, nil, &ArgumentError{"baseURL", "this operation needs one"}
		}
		prefix = prefixOf(base)
	}
	if err != nil {
		return nil, nil, err
	}
	o, err := prepare(call, prefix, t.settings.headers)
	if err != nil || len(options) == 0 {
		return t.settings, o, err
	}
	own := *t.settings
	own.headers = nil
	Options(options...)(&own)
	return &own, o, o.setHeaders(own.headers...)
}

// exchange makes attempts until one succeeds or another is no use.
func (t *Transport) exchange(ctx context.Context, s *settings, call *Call, o *outgoing, isStream bool) (reply, error) {
	_, rest, _ := strings.Cut(o.url, "://")
	_, path, _ := strings.Cut(rest, "/")
	attempt := Attempt{Operation: call.ID, Method: call.Method, Path: "/" + path}
	for retried, mayRenew := 0, true; ; {
		signed, granted, err := t.sign(ctx, s, *o, call, attempt)
		if err != nil {
			return reply{}, call.wrap(err)
		}
		r, err := s.try(ctx, call, signed, attempt, isStream)
		switch {
		case err == nil && r.ok():
			return r, nil
		case err != nil && ctx.Err() != nil:
			return reply{}, call.wrap(ctx.Err())
		case err != nil:
			err = &TransportError{call.ID, err}
		case r.StatusCode == http.StatusUnauthorized && granted != "" && mayRenew:
			if err := s.oauth.forget(ctx, granted); err != nil {
				return reply{}, call.wrap(err)
			}
			mayRenew = false
			continue
		default:
			err = call.apiError(r)
		}
		delay, isOfUse := retryDelay(retried, r.Response)
		if retried++; !call.Idempotent || retried > s.retries || !isOfUse {
			return reply{}, err
		}
		select {
		case <-time.After(delay):
		case <-ctx.Done():
			return reply{}, call.wrap(ctx.Err())
		}
	}
}

// try makes one attempt within the timeout, and shows its response to the hooks.
func (s *settings) try(ctx context.Context, call *Call, o *outgoing, attempt Attempt, isStream bool) (r reply, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	if s.timeout > 0 {
		defer time.AfterFunc(s.timeout, func() { cancel(timeoutError{}) }).Stop()
	}
	r.Response, err = send(ctx, s.client, call.Method, o)
	if err == nil && isStream && r.ok() {
		r.Body = stream{r.Body, cancel}
		s.observe(r, attempt)
		return r, nil
	}
	defer cancel(nil)
	if err == nil {
		r.content, err = readAll(r.Response)
		s.observe(r, attempt)
	}
	if err == nil {
		return r, nil
	}
	return reply{}, cmp.Or(context.Cause(ctx), err)
}

func readAll(response *http.Response) ([]byte, error) {
	defer response.Body.Close()
	// The length is only the server's word, so it reserves no more than a megabyte.
	size := min(max(response.ContentLength, 0), 1<<20) + bytes.MinRead
	content := bytes.NewBuffer(make([]byte, 0, size))
	_, err := content.ReadFrom(response.Body)
	return content.Bytes(), err
}

func (s *settings) observe(r reply, attempt Attempt) {
	for _, hook := range s.hooks {
		shown := *r.Response
		if r.content != nil {
			shown.Body = io.NopCloser(bytes.NewReader(r.content))
		}
		hook(&shown, attempt)
	}
}

// A stream keeps its attempt's context until it is closed.
type stream struct {
	io.ReadCloser
	cancel context.CancelCauseFunc
}

func (s stream) Close() error {
	defer s.cancel(nil)
	return s.ReadCloser.Close()
}

type timeoutError struct{}

func (timeoutError) Error() string { return "timed out" }

func (timeoutError) Unwrap() error { return context.DeadlineExceeded }

// retryDelay takes a nil response for a failed connection.
func retryDelay(retried int, response *http.Response) (delay time.Duration, isOfUse bool) {
	if response != nil {
		status := response.StatusCode
		if status != http.StatusRequestTimeout && status != http.StatusTooManyRequests && status < 500 {
			return 0, false
		}
		asked := response.Header.Get("Retry-After")
		if seconds, err := strconv.ParseFloat(asked, 64); err == nil && seconds >= 0 {
			return time.Duration(seconds * float64(time.Second)), seconds <= maxRetryAfter.Seconds()
		}
		if instant, err := http.ParseTime(asked); err == nil {
			return time.Until(instant), time.Until(instant) <= maxRetryAfter
		}
	}
	ceiling := firstBackoff << min(retried, 4)
	return ceiling/2 + rand.N(ceiling/2), true
}
