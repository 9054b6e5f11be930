package core

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
)

const maxRedirects = 10

// send makes one attempt, with its redirects. They are followed here, as net/http would carry API
// keys and custom headers to another origin. A request with a body is never sent to one.
func send(ctx context.Context, client *http.Client, method string, o *outgoing) (*http.Response, error) {
	target, header, body := o.url, o.header, o.body
	if len(o.query) > 0 {
		target += "?" + strings.Join(o.query, "&")
	}
	if len(o.cookies) > 0 {
		header.Set("Cookie", strings.Join(append(header.Values("Cookie"), o.cookies...), "; "))
	}
	for hops := 0; ; hops++ {
		request, err := http.NewRequestWithContext(ctx, method, target, nil)
		if err != nil {
			return nil, errors.New("the URL or the method is malformed")
		}
		request.Header, request.Host = header, cmp.Or(header.Get("Host"), request.Host)
		if body != nil {
			body.attach(request)
		}
		response, err := roundTrip(client, request)
		if err != nil {
			return nil, err
		}
		next := redirectOf(request, response)
		if next == nil || hops == maxRedirects {
			return response, nil
		}
		header = header.Clone()
		if response.StatusCode == http.StatusSeeOther && method != http.MethodHead {
			method, body = http.MethodGet, nil
			header.Del("Content-Type")
		}
		// After 301 or 302, browsers turn a write into a GET, which would look like success.
		isRead := method == http.MethodGet || method == http.MethodHead
		isForeign := originOf(next) != originOf(request.URL)
		if !isRead && (isForeign || response.StatusCode < http.StatusTemporaryRedirect) {
			return response, nil
		}
		if isForeign {
			header, body = http.Header{"Accept": header["Accept"]}, nil
		}
		response.Body.Close()
		target = next.String()
	}
}

// roundTrip does without [http.Client.Do], whose errors quote URLs, which may hold an API key.
func roundTrip(client *http.Client, request *http.Request) (*http.Response, error) {
	if client.Jar != nil {
		request.Header = request.Header.Clone()
		for _, cookie := range client.Jar.Cookies(request.URL) {
			request.AddCookie(cookie)
		}
	}
	response, err := cmp.Or(client.Transport, http.DefaultTransport).RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if client.Jar != nil {
		client.Jar.SetCookies(request.URL, response.Cookies())
	}
	// A transport that is written for a test often leaves these out.
	response.Request, response.Body = request, cmp.Or[io.ReadCloser](response.Body, http.NoBody)
	return response, nil
}

func redirectOf(request *http.Request, response *http.Response) *url.URL {
	switch response.StatusCode {
	case 301, 302, 303, 307, 308:
		location := response.Header.Get("Location")
		if next, err := request.URL.Parse(location); location != "" && err == nil && isHTTP(next) {
			return next
		}
	}
	return nil
}

func originOf(u *url.URL) string {
	port := "80"
	if u.Scheme == "https" {
		port = "443"
	}
	return u.Scheme + " " + strings.ToLower(u.Hostname()) + " " + cmp.Or(u.Port(), port)
}
