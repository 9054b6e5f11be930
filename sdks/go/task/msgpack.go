// SPDX-License-Identifier: Apache-2.0

package task

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/tinylib/msgp/msgp"

	"sdkloom.example/airflow/core"
)

// The generated models speak JSON, so messages are transcoded on their way in and out.

// unpack gives a message's type and its JSON, in which msgpack's timestamps are RFC 3339 text.
func unpack(packed []byte) (kind string, text []byte, err error) {
	if packed == nil {
		return "", []byte("null"), nil
	}
	var out bytes.Buffer
	kind, _, _ = msgp.ReadStringBytes(msgp.Locate("type", packed))
	_, err = msgp.UnmarshalAsJSON(&out, packed)
	return kind, out.Bytes(), err
}

// pack keeps the order of keys, and integers apart from floats.
func pack(message any) ([]byte, error) {
	text, err := core.Marshal(message)
	if err != nil {
		return nil, err
	}
	tokens := json.NewDecoder(bytes.NewReader(text))
	tokens.UseNumber()
	return appendValue(nil, tokens)
}

func appendValue(out []byte, tokens *json.Decoder) ([]byte, error) {
	token, err := tokens.Token()
	if err != nil {
		return nil, err
	}
	switch token := token.(type) {
	case json.Delim:
		return appendCollection(out, tokens, token == '{')
	case json.Number:
		return appendNumber(out, string(token))
	}
	return msgp.AppendIntf(out, token)
}

// appendCollection uses the headers with a 32-bit count, so that it can fill that in afterwards.
func appendCollection(out []byte, tokens *json.Decoder, isMap bool) (_ []byte, err error) {
	const array32, map32 = 0xdd, 0xdf
	header, count := len(out), uint32(0)
	out = append(out, array32, 0, 0, 0, 0)
	for ; tokens.More(); count++ {
		if out, err = appendValue(out, tokens); err != nil {
			return nil, err
		}
	}
	if isMap {
		out[header], count = map32, count/2
	}
	binary.BigEndian.PutUint32(out[header+1:], count)
	_, err = tokens.Token()
	return out, err
}

func appendNumber(out []byte, text string) ([]byte, error) {
	if signed, err := strconv.ParseInt(text, 10, 64); err == nil {
		return msgp.AppendInt64(out, signed), nil
	}
	if unsigned, err := strconv.ParseUint(text, 10, 64); err == nil {
		return msgp.AppendUint64(out, unsigned), nil
	}
	// Go writes a float64 below 1e21 with no point, so digits alone may be either kind.
	float, err := strconv.ParseFloat(text, 64)
	if err != nil || (!strings.ContainsAny(text, ".eE") && strconv.FormatFloat(float, 'f', -1, 64) != text) {
		return nil, errors.New("a number does not fit in the 64 bits that msgpack has")
	}
	return msgp.AppendFloat64(out, float), nil
}
