package core

import (
	"cmp"
	"context"
	"encoding/base64"
	"maps"
	"net/http"
	"slices"
	"time"
)

// An Option sets up a client, or changes one call.
type Option func(*settings)

// Attempt describes the request that a token or a response belongs to.
type Attempt struct {
	Operation string
	Method    string
	// Path is the URL's path, percent-encoded, without the query.
	Path string
}

// A call works on a copy of its client's settings, so options never change a map or slice in place.
type settings struct {
	client    *http.Client
	timeout   time.Duration
	retries   int
	headers   [][2]string
	variables map[string]string
	token     func(context.Context, Attempt) (string, error)
	oauth     *oauthClient
	tokenURL  string
	basic     string
	apiKeys   map[string]string
	hooks     []func(*http.Response, Attempt)
}

// Options combines several options into one.
func Options(options ...Option) Option {
	return func(s *settings) {
		for _, option := range options {
			option(s)
		}
	}
}

// WithToken sends a fixed token where an operation takes one.
func WithToken(token string) Option {
	return WithTokenSource(func(context.Context, Attempt) (string, error) { return token, nil })
}

// WithTokenSource asks source for a token before each attempt. Calls may ask at the same time.
func WithTokenSource(source func(context.Context, Attempt) (string, error)) Option {
	return func(s *settings) { s.token, s.oauth = source, nil }
}

// WithClientCredentials makes the client fetch its own OAuth2 tokens, and renew them.
func WithClientCredentials(clientID, clientSecret string, scopes ...string) Option {
	return func(s *settings) { s.token, s.oauth = nil, newOAuthClient(clientID, clientSecret, scopes) }
}

// WithTokenURL replaces the spec's OAuth2 token URL.
func WithTokenURL(url string) Option {
	return func(s *settings) { s.tokenURL = url }
}

// WithBasicAuth sends a user and password where an operation takes them.
func WithBasicAuth(username, password string) Option {
	return func(s *settings) { s.basic = basicValue(username, password) }
}

func basicValue(username, password string) string {
	return base64.StdEncoding.EncodeToString([]byte(username + ":" + password))
}

// WithAPIKey gives the key for the security scheme of that name.
func WithAPIKey(scheme, key string) Option {
	return func(s *settings) { s.apiKeys = withEntry(s.apiKeys, scheme, key) }
}

// WithHeader sets a header.
func WithHeader(name, value string) Option {
	header := [2]string{http.CanonicalHeaderKey(name), value}
	return func(s *settings) { s.headers = append(slices.Clip(s.headers), header) }
}

// WithServerVariable fills {name} in the spec's server URL. It applies to a client, not to a call.
func WithServerVariable(name, value string) Option {
	return func(s *settings) { s.variables = withEntry(s.variables, name, value) }
}

func withEntry(old map[string]string, key, value string) map[string]string {
	entries := make(map[string]string, len(old)+1)
	maps.Copy(entries, old)
	entries[key] = value
	return entries
}

// WithTimeout limits each attempt, to 30 seconds by default. Zero means no limit. For a download or
// an event stream the limit ends when the headers arrive. The context limits the whole call.
func WithTimeout(timeout time.Duration) Option {
	return func(s *settings) { s.timeout = timeout }
}

// WithRetries sets how many further attempts are made where a repeat is safe, 2 by default.
func WithRetries(retries int) Option {
	return func(s *settings) { s.retries = retries }
}

// WithHTTPClient uses the Transport and Jar of client, and its Timeout as [WithTimeout] does.
func WithHTTPClient(client *http.Client) Option {
	return func(s *settings) { s.client, s.timeout = client, cmp.Or(client.Timeout, s.timeout) }
}

// WithResponseHook shows hook each attempt's response, errors included. Hooks add up. A hook may
// read the body, except that of a download or an event stream.
func WithResponseHook(hook func(*http.Response, Attempt)) Option {
	return func(s *settings) { s.hooks = append(slices.Clip(s.hooks), hook) }
}

// WithResponse stores the last response of a call, with its body still readable.
func WithResponse(into **http.Response) Option {
	return WithResponseHook(func(response *http.Response, _ Attempt) { *into = response })
}
