package core

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
)

const renewalMargin = 30 * time.Second

// sign gives a copy of o with the first alternative that the client has every credential for.
// granted is the OAuth2 token that it used, if any.
func (t *Transport) sign(ctx context.Context, s *settings, o outgoing, call *Call, attempt Attempt) (_ *outgoing, granted string, err error) {
	o.header, o.query, o.cookies = maps.Clone(o.header), slices.Clip(o.query), slices.Clip(o.cookies)
	chosen := slices.IndexFunc(call.Security, func(names []string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return !s.has(t.scheme(name)) })
	})
	if chosen < 0 {
		return &o, "", nil
	}
	for _, name := range call.Security[chosen] {
		var secret string
		scheme := t.scheme(name)
		switch {
		case scheme.Credential == "api_key":
			secret = s.apiKeys[name]
		case scheme.Credential == "basic":
			secret = s.basic
		case s.token != nil:
			secret, err = s.token(ctx, attempt)
		default:
			secret, err = s.oauth.token(ctx, t, s)
			granted = secret
		}
		if err == nil {
			err = o.addCredential(scheme, scheme.Prefix+secret)
		}
		if err != nil {
			return nil, "", err
		}
	}
	return &o, granted, nil
}

func (t *Transport) scheme(name string) *Scheme {
	schemes := t.service.Schemes
	return &schemes[slices.IndexFunc(schemes, func(scheme Scheme) bool { return scheme.Name == name })]
}

func (s *settings) has(scheme *Scheme) bool {
	switch scheme.Credential {
	case "token":
		return s.token != nil || s.oauth != nil
	case "basic":
		return s.basic != ""
	}
	_, given := s.apiKeys[scheme.Name]
	return given
}

func (o *outgoing) addCredential(scheme *Scheme, value string) error {
	switch scheme.In {
	case "header":
		return o.setHeaders([2]string{scheme.Key, value})
	case "query":
		o.query = append(o.query, escape(scheme.Key)+"="+escape(value))
		return nil
	}
	// A session cookie has to go back as it came, so only what a cookie cannot hold is escaped.
	cookie := []byte(scheme.Key + "=")
	for _, c := range value {
		if c <= ' ' || c > '~' || strings.ContainsRune(`",;\`, c) {
			cookie = append(cookie, escape(string(c))...)
		} else {
			cookie = append(cookie, byte(c))
		}
	}
	o.cookies = append(o.cookies, string(cookie))
	return nil
}

// An oauthClient holds the token of the client credentials flow.
type oauthClient struct {
	authorization string
	form          string
	// turn guards what follows. Concurrent calls share one request for a token, and can give up.
	turn    chan struct{}
	granted string
	renewAt time.Time // Zero if the token does not expire.
}

func newOAuthClient(id, secret string, scopes []string) *oauthClient {
	form := "grant_type=client_credentials"
	if len(scopes) > 0 {
		form += "&scope=" + escape(strings.Join(scopes, " "))
	}
	authorization := "Basic " + basicValue(escape(id), escape(secret))
	return &oauthClient{authorization: authorization, form: form, turn: make(chan struct{}, 1)}
}

func (c *oauthClient) inTurn(ctx context.Context, work func() error) error {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (c *oauthClient) token(ctx context.Context, t *Transport, s *settings) (token string, err error) {
	err = c.inTurn(ctx, func() (err error) {
		if c.granted == "" || (!c.renewAt.IsZero() && !time.Now().Before(c.renewAt)) {
			err = c.renew(ctx, t, *s)
		}
		token = c.granted
		return err
	})
	return token, err
}

// forget drops a token that the server refused, unless another call has already replaced it.
func (c *oauthClient) forget(ctx context.Context, refused string) error {
	return c.inTurn(ctx, func() error {
		if c.granted == refused {
			c.granted = ""
		}
		return nil
	})
}

func (c *oauthClient) renew(ctx context.Context, t *Transport, s settings) error {
	given := cmp.Or(s.tokenURL, t.service.TokenURL)
	target, err := t.base.JoinPath("/").Parse(given)
	if given == "" || err != nil {
		return &ArgumentError{"WithTokenURL", "client credentials need a token URL"}
	}
	o := &outgoing{url: target.String(), body: &payload{}, header: http.Header{
		"Accept":        {"application/json"},
		"Authorization": {c.authorization},
		"Content-Type":  {"application/x-www-form-urlencoded"},
	}}
	o.body.write(c.form)
	s.hooks = nil
	call := &Call{ID: "OAuth2 token", Method: http.MethodPost, Idempotent: true}
	reply, err := t.exchange(ctx, &s, call, o, false)
	if err != nil {
		return err
	}
	var grant struct {
		Token     string      `json:"access_token"`
		ExpiresIn json.Number `json:"expires_in"`
	}
	if json.Unmarshal(reply.content, &grant) != nil || grant.Token == "" {
		return call.wrap(&DecodeError{"$", "expected an access token"})
	}
	c.granted, c.renewAt = grant.Token, time.Time{}
	if lifetime, err := time.ParseDuration(string(grant.ExpiresIn) + "s"); err == nil {
		c.renewAt = time.Now().Add(max(lifetime-renewalMargin, lifetime/2))
	}
	return nil
}
