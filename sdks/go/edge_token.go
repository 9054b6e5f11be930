// SPDX-License-Identifier: Apache-2.0

// Package airflow adds Airflow's own rules for tokens and versions to the generated clients in
// packages edge and execution.
package airflow

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"strings"
	"time"

	"sdkloom.example/airflow/core"
)

const workerRoutes = "/edge_worker/v1/"

// EdgeClaims are the parts of a worker's token that depend on Airflow's settings.
type EdgeClaims struct {
	// Issuer is needed once [api_auth] jwt_issuer is set.
	Issuer string
	// Audience defaults to "api".
	Audience string
	// Lifetime defaults to a minute.
	Lifetime time.Duration
}

// WithEdgeToken makes an Edge client sign a token for each request, good for that path only.
// The secret is Airflow's [api_auth] jwt_secret.
func WithEdgeToken(secret string, claims EdgeClaims) core.Option {
	return core.WithTokenSource(func(_ context.Context, attempt core.Attempt) (string, error) {
		if secret == "" {
			return "", &core.ArgumentError{Name: "WithEdgeToken", Problem: "the secret is empty"}
		}
		_, escaped, isWorkerRoute := strings.Cut(attempt.Path, workerRoutes)
		route, err := url.PathUnescape(escaped)
		if !isWorkerRoute || err != nil {
			return "", &core.ArgumentError{Name: "WithEdgeToken", Problem: "only a worker's routes take a worker's token"}
		}
		now := time.Now()
		payload := map[string]any{
			// Despite its name, this is the rest of the path as the server sees it after decoding.
			"method": route,
			"aud":    cmp.Or(claims.Audience, "api"),
			"iat":    now.Unix(),
			"nbf":    now.Unix(),
			"exp":    now.Add(cmp.Or(claims.Lifetime, time.Minute)).Unix(),
		}
		if claims.Issuer != "" {
			payload["iss"] = claims.Issuer
		}
		return signHS512(payload, secret)
	})
}

func signHS512(claims map[string]any, secret string) (string, error) {
	payload, err := json.Marshal(claims)
	if err != nil {
		return "", err
	}
	encode := base64.RawURLEncoding.EncodeToString
	signed := encode([]byte(`{"alg":"HS512","typ":"JWT"}`)) + "." + encode(payload)
	mac := hmac.New(sha512.New, []byte(secret))
	mac.Write([]byte(signed))
	return signed + "." + encode(mac.Sum(nil)), nil
}
