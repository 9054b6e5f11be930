// SPDX-License-Identifier: Apache-2.0

package shop_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/iotest"

	"example.com/shop-client/core"
	"example.com/shop-client/shop"
)

const order = `{"id":1,"tags":[],"note":null}`

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

func TestACallsOptionsDoNotOutliveItAndItsConnectionDoes(t *testing.T) {
	var sent []string
	peers := map[string]bool{}
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		sent, peers[r.RemoteAddr] = append(sent, r.Header.Get("X-A")+r.URL.Query().Get("key")), true
		fmt.Fprint(w, order)
	})
	client := shop.NewClient(server.URL, core.WithHeader("X-A", "a"), core.WithAPIKey("key", "1"))
	var response *http.Response
	must(client.GetOrder(t.Context(), "x", core.WithHeader("X-A", "b"), core.WithAPIKey("key", "2"), core.WithResponse(&response)))
	equal(t, string(must(io.ReadAll(response.Body))), order)
	response = nil
	must(client.GetOrder(t.Context(), "x"))
	equal(t, fmt.Sprint(sent, response, len(peers)), "[b2 a1] <nil> 1")
}

func TestAnUploadIsWholeOnEveryAttempt(t *testing.T) {
	var sent []string
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if sent = append(sent, fmt.Sprint(r.ContentLength, string(must(io.ReadAll(r.Body))))); len(sent)%2 == 1 {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
	begun := strings.NewReader("-file")
	must(begun.ReadByte())
	for _, content := range []io.Reader{begun, iotest.OneByteReader(strings.NewReader("pipe"))} {
		equal(t, shop.NewClient(server.URL).Upload(t.Context(), content), nil)
	}
	equal(t, fmt.Sprint(sent), "[4file 4file 4pipe 4pipe]")
}

func TestPagesAreFetchedOnlyAsNeededAndAgainOnEachRange(t *testing.T) {
	var sent []string
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		sent = append(sent, r.URL.RawQuery)
		fmt.Fprint(w, "[1,2]")
	})
	numbers := shop.NewClient(server.URL).ListNumbersAll(t.Context(), nil)
	for range 2 {
		count := 0
		for _, err := range numbers {
			if count++; err != nil || count == 4 {
				break
			}
		}
	}
	equal(t, strings.Join(sent, "|"), "|offset=2||offset=2")
}

func TestConcurrentCallsShareOneOAuthToken(t *testing.T) {
	var grants atomic.Int32
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/token" {
			fmt.Fprintf(w, `{"access_token":"t%d","expires_in":"3600"}`, grants.Add(1))
		} else if r.Header.Get("Authorization") == "Bearer t1" {
			w.WriteHeader(http.StatusUnauthorized)
		} else {
			fmt.Fprint(w, order)
		}
	})
	client := shop.NewClient(server.URL, core.WithClientCredentials("id", "secret"))
	var calls sync.WaitGroup
	for range 16 {
		calls.Add(1)
		go func() {
			defer calls.Done()
			_, err := client.GetOrder(t.Context(), "x")
			equal(t, err, nil)
		}()
	}
	calls.Wait()
	equal(t, grants.Load(), 2)
}

func TestAFailedAttemptDoesNotQuoteTheKeyInItsURL(t *testing.T) {
	for _, handler := range []http.HandlerFunc{
		func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Location", "/%zz?"+r.URL.RawQuery)
			w.WriteHeader(http.StatusFound)
		},
	} {
		client := shop.NewClient(serve(t, handler).URL, core.WithAPIKey("key", "s3cret"), core.WithRetries(0))
		_, err := client.GetOrder(t.Context(), "x")
		equal(t, err != nil && !strings.Contains(err.Error(), "s3cret"), true)
	}
}

func TestAnHTTPClientsJarAndTransportAreUsed(t *testing.T) {
	var sent []string
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sent = append(sent, r.Header.Get("Cookie"))
		w.Header().Set("Set-Cookie", "session=1")
		fmt.Fprint(w, order)
	}))
	defer server.Close()
	own := &http.Client{Transport: server.Client().Transport, Jar: must(cookiejar.New(nil))}
	client := shop.NewClient(server.URL, core.WithHTTPClient(own))
	for range 3 {
		must(client.GetOrder(t.Context(), "x"))
	}
	equal(t, strings.Join(sent, "|"), "|session=1|session=1")
}

func TestABadBaseURLFailsEachCall(t *testing.T) {
	for _, url := range []string{"", "localhost:1", "http://user:s3cret@localhost", "http://localhost?a=b"} {
		_, err := shop.NewClient(url).GetOrder(t.Context(), "x")
		equal(t, errors.As(err, new(*core.ArgumentError)) && !strings.Contains(err.Error(), "s3cret"), true)
	}
}
