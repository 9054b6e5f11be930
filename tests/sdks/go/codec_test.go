// SPDX-License-Identifier: Apache-2.0

package shop_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/shop-client/core"
	"example.com/shop-client/shop"
)

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestModelsWorkWithEncodingJSON(t *testing.T) {
	type Own struct {
		Orders []shop.Order         `json:"orders"`
		Limit  core.Opt[int]        `json:"limit,omitzero"`
		Label  core.OptNull[string] `json:"label,omitzero"`
	}
	const text = `{"orders":[{"id":9007199254740993,"tags":[],"note":null,"coupon":null,"ID":1}],"label":null}`
	var own Own
	equal(t, json.Unmarshal([]byte(text), &own), nil)
	equal(t, own.Orders[0].ID, 9007199254740993)
	equal(t, own.Orders[0].Coupon, core.Null[string]())
	equal(t, string(must(json.Marshal(own))), text)

	var misfit *core.DecodeError
	equal(t, errors.As(json.Unmarshal([]byte(`{"ID":1,"tags":[],"note":null}`), &own.Orders[0]), &misfit), true)
	equal(t, misfit.Path, "$.id")
}

func TestAZeroModelHasEveryRequiredMember(t *testing.T) {
	equal(t, string(must(json.Marshal(shop.Order{}))), `{"id":0,"tags":[],"note":null}`)
}

func TestDecodingReplacesTheOldValueAndKeepsNoneOfTheInput(t *testing.T) {
	order := shop.Order{Weight: core.Some(1.0)}
	text := []byte(`{"id":1,"tags":["a"],"note":"b","data":[2],"more":3}`)
	equal(t, core.Unmarshal(text, &order), nil)
	want := string(text)
	clear(text)
	equal(t, string(must(core.Marshal(order))), want)
}

func TestAwkwardWireNames(t *testing.T) {
	const text = "{\"-\":\"a\",\"\":\"b\",\"a`\\\"b c\":\"c\"}"
	var value shop.Client_
	equal(t, core.Unmarshal([]byte(text), &value), nil)
	equal(t, len(value.AdditionalProperties), 0)
	equal(t, string(must(core.Marshal(value))), text)
}

func TestWhatCannotBeSentIsRefusedWithItsPath(t *testing.T) {
	cycle := &shop.Order{}
	cycle.Parent = core.Some(cycle)
	for prefix, value := range map[string]any{
		"$.weight: ":      shop.Order{Weight: core.Some(math.NaN())},
		"$.data: ":        shop.Order{Data: core.Some(json.RawMessage(`1,"id":2`))},
		"$.id: ":          shop.Order{AdditionalProperties: map[string]json.RawMessage{"id": nil}},
		"$.parent: ":      shop.Order{Parent: core.Some[*shop.Order](nil)},
		"$.parent.parent": cycle,
		"$.next: ":        shop.Endless{},
		"$[0]: ":          []shop.Either{{}},
		"$: ":             shop.Either{Left: &shop.Left{}, Right: &shop.Right{}},
	} {
		_, err := core.Marshal(value)
		if !errors.As(err, new(*core.ArgumentError)) || !strings.HasPrefix(err.Error(), prefix) {
			t.Errorf("%s got %.80v", prefix, err)
		}
	}
}

func TestPrintingHidesCredentials(t *testing.T) {
	account := shop.Account{User: core.Some("ada"), Password: core.Some("s3cret")}
	order := shop.Order{Account: core.Some(account)}
	client := shop.NewClient("http://localhost", core.WithToken("s3cret"), core.WithHeader("X-Key", "s3cret"))
	var out bytes.Buffer
	secret := core.Some("s3cret")
	for _, value := range []any{
		account, &order, []shop.Order{order}, order.Account, client, *client,
		shop.Client_{Token: secret}, shop.Formatted{Token: secret}, shop.ListNumbersParams{Password: secret},
	} {
		for _, verb := range []string{"%v", "%+v", "%#v", "%s"} {
			fmt.Fprintf(&out, verb, value)
		}
	}
	slog.New(slog.NewJSONHandler(&out, nil)).Info("", "order", order)
	equal(t, strings.Contains(out.String(), "s3cret"), false)
	equal(t, fmt.Sprint(account), `{"user":"ada","password":"***"}`)
	equal(t, strings.Contains(string(must(json.Marshal(order))), "s3cret"), true)
}

// The first variant fails only after its inner value has been decoded, at every level.
func TestWorkGrowsInStepWithNestingDepth(t *testing.T) {
	allocations := func(depth int) float64 {
		text := []byte(strings.Repeat(`{"inner":`, depth) + "{}" + strings.Repeat(`,"side":"r"}`, depth))
		return testing.AllocsPerRun(3, func() {
			var either shop.Either
			equal(t, core.Unmarshal(text, &either), nil)
			equal(t, bytes.Equal(must(core.Marshal(either)), text), true)
		})
	}
	if shallow, deep := allocations(200), allocations(2000); deep > 12*shallow {
		t.Errorf("%v allocations became %v", shallow, deep)
	}
	var misfit *core.DecodeError
	equal(t, errors.As(core.Unmarshal([]byte(strings.Repeat("[", 1e6)), new(json.RawMessage)), &misfit), true)
}

func TestTheParserAgreesWithEncodingJSON(t *testing.T) {
	pieces := strings.Split(`{|}|[|]|,|:|"|"|"a"|"a":|\|\u|d83d|\n|00e9|é|0|1|-|.|e|+|true|nul|null| `+"|\n|\x00|\xff", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 200_000 {
		var text []byte
		for range random.IntN(8) {
			text = append(text, pieces[random.IntN(len(pieces))]...)
		}
		if isValid := core.Unmarshal(text, new(json.RawMessage)) == nil; isValid != json.Valid(text) {
			t.Fatalf("%q: valid is %v", text, isValid)
		}
		var ours, theirs string
		if core.Unmarshal(text, &ours) == nil {
			equal(t, json.Unmarshal(text, &theirs), nil)
			equal(t, ours, theirs)
		}
		equal(t, json.Unmarshal(must(core.Marshal(string(text))), &theirs), nil)
		equal(t, theirs, string([]rune(string(text))))
	}
}
