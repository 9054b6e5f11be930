// SPDX-License-Identifier: Apache-2.0

// The Go side of benchmarks/clients.py, which describes the arguments.
package main

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"strconv"
	"syscall"
	"time"

	"driver/peer"
	"ours/core"
	"ours/execution"
	"ours/nesting"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func roundTrip[T any](text string, decode func([]byte, any) error, encode func(any) ([]byte, error)) func() []byte {
	data := []byte(text)
	return func() []byte {
		var value T
		return must(encode(must(&value, decode(data, &value))))
	}
}

func prepare(work, given string) func() []byte {
	switch work {
	case "sdkloom":
		return roundTrip[execution.TIRunContext](given, core.Unmarshal, core.Marshal)
	case "oapi-codegen":
		return roundTrip[peer.TIRunContext](given, json.Unmarshal, json.Marshal)
	case "tree":
		return roundTrip[nesting.Tree](given, core.Unmarshal, core.Marshal)
	case "calls":
		client := execution.NewClient(given, core.WithToken("token"))
		return func() []byte {
			return []byte(*must(client.Variables.GetVariable(context.Background(), "key")).Value)
		}
	case "bare":
		return func() []byte {
			request := must(http.NewRequest("GET", given+"/variables/key", nil))
			request.Header.Set("Authorization", "Bearer token")
			request.Header.Set("Airflow-API-Version", "2026-12-01")
			response := must(http.DefaultClient.Do(request))
			defer response.Body.Close()
			var variable struct{ Key, Value string }
			err := json.Unmarshal(must(io.ReadAll(response.Body)), &variable)
			return must([]byte(variable.Value), err)
		}
	}
	panic(work)
}

func cpuSeconds() float64 {
	var usage syscall.Rusage
	must(&usage, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}

func main() {
	step := prepare(os.Args[1], os.Args[2])
	for range must(strconv.Atoi(os.Args[3])) {
		step()
	}
	var result []byte
	start, cpu := time.Now(), cpuSeconds()
	for range must(strconv.Atoi(os.Args[4])) {
		result = step()
	}
	report := map[string]any{"wall": time.Since(start).Seconds(), "cpu": cpuSeconds() - cpu, "result": string(result)}
	must(os.Stdout.Write(must(json.Marshal(report))))
}
