package core

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"
)

// outgoing is a call in its wire form. Pairs are escaped.
type outgoing struct {
	url     string
	query   []string
	cookies []string
	header  http.Header
	body    *payload
}

// baseURLOf lets a server that is only a path complete a base URL that has none.
func baseURLOf(service *Service, given string, variables map[string]string) (*url.URL, error) {
	server := service.Server
	for name, fallback := range service.ServerVariables {
		value, isGiven := variables[name]
		if !isGiven {
			value = fallback
		}
		server = strings.ReplaceAll(server, "{"+name+"}", value)
	}
	base, err := url.Parse(cmp.Or(given, server))
	if err != nil || !isHTTP(base) || base.User != nil || base.RawQuery != "" {
		return nil, &ArgumentError{"baseURL", "expected an http or https URL with no credentials or query"}
	}
	if path, err := url.Parse(server); err == nil && !path.IsAbs() && strings.Trim(base.Path, "/") == "" {
		path.Host = ""
		base = base.ResolveReference(path)
	}
	return base, nil
}

func isHTTP(u *url.URL) bool { return (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" }

// prefixOf is what goes before an operation's path.
func prefixOf(base *url.URL) string {
	return base.Scheme + "://" + base.Host + strings.TrimRight(base.EscapedPath(), "/")
}

func checkHeader(name, value string) error {
	if strings.ContainsFunc(value, func(c rune) bool { return (c < ' ' && c != '\t') || c > '~' }) {
		return &ArgumentError{name, "a header must be printable ASCII"}
	}
	return nil
}

func (o *outgoing) setHeaders(headers ...[2]string) error {
	for _, header := range headers {
		if err := checkHeader(header[0], header[1]); err != nil {
			return err
		}
		o.header.Set(header[0], header[1])
	}
	return nil
}

// prepare lets parameters replace the client's headers.
func prepare(call *Call, prefix string, headers [][2]string) (*outgoing, error) {
	path, fixedQuery, err := fillPath(call.Path, call.PathParams)
	o := &outgoing{url: prefix + path, header: http.Header{"Accept": {cmp.Or(call.Accept, "application/json")}}}
	if err := cmp.Or(err, o.setHeaders(headers...)); err != nil {
		return nil, err
	}
	if fixedQuery != "" {
		o.query = []string{fixedQuery}
	}
	var form []Param
	for _, p := range namedParams(call.Params) {
		if p.in == "form" {
			form = append(form, p)
		} else if err := o.add(p); err != nil {
			return nil, err
		}
	}
	if o.body, err = payloadOf(call, form); o.body != nil {
		o.header.Set("Content-Type", o.body.mediaType)
	}
	return o, err
}

func (o *outgoing) add(p Param) error {
	a, err := p.argument()
	switch {
	case err != nil || a.kind == jsonNull:
	case p.in == "header":
		err = o.setHeaders([2]string{p.Name, a.joined(",", p.Explode, func(text string) string { return text })})
	case p.in == "query":
		o.query = append(o.query, p.pairs(a)...)
	default:
		o.cookies = append(o.cookies, p.pairs(a)...)
	}
	return err
}
