// SPDX-License-Identifier: Apache-2.0

package airflow

import (
	"net/http"

	"sdkloom.example/airflow/core"
)

const versionHeader = "Airflow-API-Version"

// OnOlderAPIVersion calls notify for each reply of the Execution API that is in an older version
// than was asked for. A server falls back like that, with no error, when it is older than the client.
func OnOlderAPIVersion(notify func(answered string)) core.Option {
	return core.WithResponseHook(func(response *http.Response, _ core.Attempt) {
		answered := response.Header.Get(versionHeader)
		// Versions are dates, which sort as text.
		if answered != "" && response.Request != nil && answered < response.Request.Header.Get(versionHeader) {
			notify(answered)
		}
	})
}
