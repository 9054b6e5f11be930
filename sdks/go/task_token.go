// SPDX-License-Identifier: Apache-2.0

package airflow

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strings"
	"sync"

	"sdkloom.example/airflow/core"
)

// WithTaskToken makes an Execution client start with the token of a job's command, and take up
// each new one that a reply brings. Clients that share the option share the token.
func WithTaskToken(first string) core.Option {
	token := &taskToken{value: first}
	return core.Options(core.WithTokenSource(token.current), core.WithResponseHook(token.observe))
}

type taskToken struct {
	mutex sync.Mutex
	value string
	// Zero for the first token. That comes from the scheduler's clock, not the server's.
	issuedAt float64
}

func (t *taskToken) current(context.Context, core.Attempt) (string, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.value, nil
}

// observe does not let a late reply bring an older token back.
func (t *taskToken) observe(response *http.Response, _ core.Attempt) {
	offered := response.Header.Get("Refreshed-API-Token")
	if offered == "" {
		return
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if issuedAt := issueTime(offered, t.issuedAt); issuedAt >= t.issuedAt {
		t.value, t.issuedAt = offered, issuedAt
	}
}

func issueTime(token string, otherwise float64) float64 {
	_, rest, _ := strings.Cut(token, ".")
	encoded, _, _ := strings.Cut(rest, ".")
	payload, _ := base64.RawURLEncoding.DecodeString(encoded)
	claims := struct{ IAT float64 }{otherwise}
	_ = json.Unmarshal(payload, &claims) // A token that is no JWT is still the server's latest.
	return claims.IAT
}
