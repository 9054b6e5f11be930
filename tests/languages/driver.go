// SPDX-License-Identifier: Apache-2.0

//go:build ignore

// The Go vector driver. Its protocol is in tests/vectors/driver.py.
package main

import (
	"context"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"reflect"
	"runtime/debug"
	"strings"
	"time"

	"MODULE/core"
)

type api struct {
	version   string
	newClient any
	schemas   map[string]any
}

type operation struct {
	Group, Method, Pages, Result string
	Positional                   []string
	HasBody                      bool
	Named                        map[string]string
}

type names struct {
	Types map[string]struct {
		Name             string
		Variants, Fields map[string]string
	}
	Operations map[string]operation
}

type order struct {
	Do, API, Schema, JSON, Operation, BaseURL string
	Params                                    map[string]string
	Body                                      *string
	Paginate                                  bool
	Client                                    struct {
		Token                             *string
		Tokens                            []string
		Basic                             *struct{ Username, Password string }
		APIKeys, Headers, ServerVariables map[string]string
		ClientCredentials                 *struct {
			ClientID, ClientSecret string
			Scopes                 []string
		}
		TimeoutMs, CancelAfterMs time.Duration
		Retries                  *int
		Repeat                   int
	}
}

type answer = map[string]any

//go:embed names.json
var namesJSON []byte

func main() {
	var table map[string]names
	check(json.Unmarshal(namesJSON, &table))
	for in := json.NewDecoder(os.Stdin); in.More(); {
		var o order
		check(in.Decode(&o))
		check(json.NewEncoder(os.Stdout).Encode(table[o.API].obey(&o)))
	}
}

// check hands an error to obey.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func (n names) obey(o *order) (a answer) {
	defer func() {
		if problem := recover(); problem != nil {
			a = n.failure(problem)
		}
	}()
	if o.Do == "call" {
		return n.call(o)
	}
	value := reflect.New(reflect.TypeOf(apis[o.API].schemas[o.Schema]).Elem())
	check(core.Unmarshal([]byte(o.JSON), value.Interface()))
	return n.describe(value.Elem())
}

func encoded(value reflect.Value) string {
	text, err := core.Marshal(value.Interface())
	check(err)
	return string(text)
}

func (n names) describe(value reflect.Value) answer {
	a := answer{"outcome": "success", "json": encoded(value)}
	if value = reflect.Indirect(value); value.Kind() != reflect.Struct || value.Type().PkgPath() == "time" {
		return a
	}
	declared, present := n.Types[value.Type().Name()], []string{}
	for field, name := range declared.Variants {
		if a["variant"] == nil {
			a["variant"] = "unknown"
		}
		if !value.FieldByName(field).IsNil() {
			a["variant"] = name
		}
	}
	for wireName, field := range declared.Fields {
		if member := value.FieldByName(field); field == "" || !isOpt(member) || member.FieldByName("Set").Bool() {
			present = append(present, wireName)
		}
	}
	a["present"] = present
	return a
}

func isOpt(value reflect.Value) bool { return strings.Contains(value.Type().Name(), "[") }

// assign sets an argument from JSON text. The content of a file is a JSON string.
func assign(target reflect.Value, text string) {
	if isOpt(target) && text != "null" {
		target.FieldByName("Set").SetBool(true)
		target = target.FieldByName("Value")
	}
	var content []string
	switch target := target.Addr().Interface().(type) {
	case *any:
		*target = json.RawMessage(text)
	case *io.Reader:
		check(json.Unmarshal([]byte("["+text+"]"), &content))
		*target = strings.NewReader(content[0])
	case *core.File:
		assign(reflect.ValueOf(&target.Content).Elem(), text)
	case *[]core.File:
		check(json.Unmarshal([]byte(text), &content))
		for _, file := range content {
			*target = append(*target, core.File{Content: strings.NewReader(file)})
		}
	default:
		check(core.Unmarshal([]byte(text), target))
	}
}

func (o *order) options() (options []core.Option) {
	c := o.Client
	add := func(option core.Option) { options = append(options, option) }
	if c.Token != nil {
		add(core.WithToken(*c.Token))
	}
	if c.Tokens != nil {
		add(core.WithTokenSource(func(context.Context, core.Attempt) (token string, _ error) {
			token, c.Tokens = c.Tokens[0], c.Tokens[1:]
			return token, nil
		}))
	}
	if c.Basic != nil {
		add(core.WithBasicAuth(c.Basic.Username, c.Basic.Password))
	}
	if oauth := c.ClientCredentials; oauth != nil {
		add(core.WithClientCredentials(oauth.ClientID, oauth.ClientSecret, oauth.Scopes...))
	}
	if c.TimeoutMs != 0 {
		add(core.WithTimeout(c.TimeoutMs * time.Millisecond))
	}
	if c.Retries != nil {
		add(core.WithRetries(*c.Retries))
	}
	for name, key := range c.APIKeys {
		add(core.WithAPIKey(name, key))
	}
	for name, value := range c.Headers {
		add(core.WithHeader(name, value))
	}
	for name, value := range c.ServerVariables {
		add(core.WithServerVariable(name, value))
	}
	return options
}

func (o *order) arguments(ctx context.Context, op operation, method reflect.Type) []reflect.Value {
	arguments := []reflect.Value{reflect.ValueOf(ctx)}
	next := func() reflect.Value {
		arguments = append(arguments, reflect.New(method.In(len(arguments))).Elem())
		return arguments[len(arguments)-1]
	}
	for _, name := range op.Positional {
		assign(next(), o.Params[name])
	}
	if op.HasBody {
		if body := next(); o.Body != nil {
			assign(body, *o.Body)
		}
	}
	if len(op.Named) > 0 {
		params := next()
		for name, field := range op.Named {
			if text, given := o.Params[name]; given {
				if params.Kind() == reflect.Pointer && params.IsNil() {
					params.Set(reflect.New(params.Type().Elem()))
				}
				assign(reflect.Indirect(params).FieldByName(field), text)
			}
		}
	}
	return arguments
}

func (n names) call(o *order) (a answer) {
	op, seen := n.Operations[o.Operation], []int{}
	var last *http.Response
	hook := core.WithResponseHook(func(r *http.Response, _ core.Attempt) { seen = append(seen, r.StatusCode) })
	options := append(o.options(), hook, core.WithResponse(&last))
	holder := reflect.ValueOf(apis[o.API].newClient).CallSlice([]reflect.Value{reflect.ValueOf(o.BaseURL), reflect.ValueOf(options)})[0]
	if op.Group != "" {
		holder = holder.Elem().FieldByName(op.Group)
	}
	if o.Paginate {
		op.Method, op.Result = op.Pages, "pages"
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	if o.Client.CancelAfterMs != 0 {
		time.AfterFunc(o.Client.CancelAfterMs*time.Millisecond, cancel)
	}
	method := holder.MethodByName(op.Method)
	for range max(o.Client.Repeat, 1) {
		results := method.Call(o.arguments(ctx, op, method.Type()))
		a = n.collect(op.Result, results, last)
	}
	a["seen"] = seen
	return a
}

func (n names) collect(kind string, results []reflect.Value, response *http.Response) answer {
	failure, _ := results[len(results)-1].Interface().(error)
	check(failure)
	switch kind {
	case "none":
		return answer{"outcome": "empty"}
	case "text":
		return answer{"outcome": "success", "text": results[0].String()}
	case "binary":
		download := results[0].Interface().(io.ReadCloser)
		defer download.Close()
		content, err := io.ReadAll(download)
		check(err)
		return answer{"outcome": "success", "base64": base64.StdEncoding.EncodeToString(content)}
	case "json":
		// A nil result is either null or no body.
		if body, _ := io.ReadAll(response.Body); len(body) == 0 && results[0].IsZero() {
			return answer{"outcome": "empty"}
		}
		return n.describe(results[0])
	}
	items := []string{}
	for item, err := range results[0].Seq2() {
		failure, _ := err.Interface().(error)
		check(failure)
		if kind == "events" {
			items = append(items, fmt.Sprintf(`{"event":%s,"id":%s,"data":%s}`,
				encoded(item.FieldByName("Type")), encoded(item.FieldByName("ID")), encoded(item.FieldByName("Data"))))
		} else {
			items = append(items, encoded(item))
		}
	}
	return answer{"outcome": "success", "items": items}
}

func (n names) failure(problem any) answer {
	err, _ := problem.(error)
	a := answer{"message": fmt.Sprintf("%v\n%+v\n%#v", problem, problem, problem)}
	var reply *core.APIError
	var transport *core.TransportError
	switch {
	case errors.As(err, &reply):
		headers := map[string]string{}
		for name := range reply.Header {
			headers[strings.ToLower(name)] = reply.Header.Get(name)
		}
		a["outcome"], a["status"], a["headers"], a["text"] = "error", reply.StatusCode, headers, string(reply.Body)
		if reply.Data != nil {
			data := reflect.ValueOf(reply.Data).Elem()
			a["json"], a["type"] = encoded(data), n.Types[data.Type().Name()].Name
		}
	case errors.As(err, &transport) && transport.Timeout():
		a["outcome"] = "timeout"
	case transport != nil:
		a["outcome"] = "transport"
	case errors.As(err, new(*core.DecodeError)):
		a["outcome"] = "decode"
	case errors.As(err, new(*core.ArgumentError)):
		a["outcome"] = "argument"
	case errors.Is(err, context.Canceled):
		a["outcome"] = "cancelled"
	default:
		a["outcome"], a["message"] = "crash", fmt.Sprintf("%v\n%s", problem, debug.Stack())
	}
	return a
}
