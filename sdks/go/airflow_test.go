// SPDX-License-Identifier: Apache-2.0

package airflow_test

import (
	"crypto/hmac"
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"testing"

	"sdkloom.example/airflow"
	"sdkloom.example/airflow/core"
	"sdkloom.example/airflow/edge"
	"sdkloom.example/airflow/execution"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestEdgeTokenSignsTheDecodedPath(t *testing.T) {
	var token string
	url := serve(t, func(_ http.ResponseWriter, r *http.Request) { token = r.Header.Get("Authorization") })
	client := edge.NewClient(url+"/proxy", airflow.WithEdgeToken("secret", airflow.EdgeClaims{Issuer: "us"}))
	if err := client.Jobs.SetState(t.Context(), "d", "t", "manual__00:00+01", 1, -1, "running", edge.BodyState{}); err != nil {
		t.Fatal(err)
	}

	parts := strings.Split(token, ".")
	mac := hmac.New(sha512.New, []byte("secret"))
	mac.Write([]byte(parts[0] + "." + parts[1]))
	if parts[2] != base64.RawURLEncoding.EncodeToString(mac.Sum(nil)) {
		t.Error("the signature is wrong")
	}
	var claims struct {
		Method, Iss, Aud string
		Iat, Nbf, Exp    int64
	}
	payload, _ := base64.RawURLEncoding.DecodeString(parts[1])
	if err := json.Unmarshal(payload, &claims); err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintln(claims.Method, claims.Iss, claims.Aud, claims.Nbf-claims.Iat, claims.Exp-claims.Iat)
	if want := "jobs/state/d/t/manual__00:00+01/1/-1/running us api 0 60\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEdgeTokenIsRefusedWithoutASecretOrOffTheWorkerRoutes(t *testing.T) {
	url := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a request was sent") })
	_, offRoute := edge.NewClient(url, airflow.WithEdgeToken("secret", airflow.EdgeClaims{})).UI.ListJobs(t.Context(), nil)
	_, noSecret := edge.NewClient(url, airflow.WithEdgeToken("", airflow.EdgeClaims{})).Jobs.Fetch(t.Context(), "w", edge.WorkerQueuesBody{})
	for _, err := range []error{offRoute, noSecret} {
		if !errors.As(err, new(*core.ArgumentError)) {
			t.Errorf("got %v", err)
		}
	}
}

func issuedAt(second string) string {
	return "h." + base64.RawURLEncoding.EncodeToString([]byte(`{"iat":`+second+`}`)) + ".s"
}

func TestTaskTokenFollowsErrorRepliesButNotLateOnes(t *testing.T) {
	arrived, release, done := make(chan bool), make(chan bool), make(chan bool)
	var sent []string
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		second := path.Base(r.URL.Path)
		sent = append(sent, strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
		if second == "20" {
			arrived <- true
			<-release
		}
		w.Header().Set("Refreshed-API-Token", issuedAt(second))
		w.WriteHeader(http.StatusNotFound)
	})
	client := execution.NewClient(url, airflow.WithTaskToken(issuedAt("99")))
	ask := func(second string) {
		if _, err := client.Variables.Get(t.Context(), second); core.StatusCode(err) != http.StatusNotFound {
			t.Error(err)
		}
	}

	ask("10")
	go func() {
		ask("20")
		close(done)
	}()
	<-arrived
	ask("30")
	close(release)
	<-done
	ask("40")
	if want := []string{issuedAt("99"), issuedAt("10"), issuedAt("10"), issuedAt("30")}; !slices.Equal(sent, want) {
		t.Errorf("got %v, want %v", sent, want)
	}
}

func TestOnlyAnOlderVersionIsReported(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Airflow-API-Version", path.Base(r.URL.Path))
	})
	var reported []string
	client := execution.NewClient(url, airflow.OnOlderAPIVersion(func(version string) { reported = append(reported, version) }))
	for _, version := range []string{execution.APIVersion, "2025-04-11"} {
		if err := client.Variables.Delete(t.Context(), version); err != nil {
			t.Fatal(err)
		}
	}
	if !slices.Equal(reported, []string{"2025-04-11"}) {
		t.Errorf("got %v", reported)
	}
}
