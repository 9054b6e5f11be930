package core

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"
)

// Marshal encodes a generated type, or slices, maps and pointers of those. A nil slice is [] and a
// nil map is {}. What JSON or the schema cannot hold gives an [ArgumentError].
//
// Generated types call it from their MarshalJSON, so encoding/json gives the same result.
func Marshal(value any) ([]byte, error) { return marshal("$", value, false) }

// Redacted is how a model that holds a credential prints: as JSON, with the credential hidden.
func Redacted(value any) string {
	text, err := marshal("$", value, true)
	if err != nil {
		return reflect.TypeOf(value).Name() + "{" + err.Error() + "}"
	}
	return string(text)
}

func marshal(name string, value any, redact bool) ([]byte, error) {
	if value == nil {
		return []byte("null"), nil
	}
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	e.out, e.depth, e.redact = e.out[:0], 0, redact
	v := reflect.ValueOf(value)
	if bad := e.encode(schemaOf(v.Type()), v); bad != nil {
		return nil, &ArgumentError{bad.path(name), "expected " + bad.expected}
	}
	return bytes.Clone(e.out), nil
}

type encoder struct {
	out     []byte
	depth   int
	redact  bool
	checker tape
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

func (e *encoder) encode(s *schema, v reflect.Value) *mismatch {
	switch s.shape {
	case shapePointer:
		if !v.IsNil() {
			return e.encode(s.elem, v.Elem())
		}
		if !s.nullable {
			return expected("a value")
		}
		e.out = append(e.out, "null"...)
	case shapeOpt:
		if !s.nullable || !v.Field(optNull).Bool() {
			return e.encode(s.elem, v.Field(optValue))
		}
		e.out = append(e.out, "null"...)
	case shapeUnion:
		return e.encodeUnion(s, v)
	case shapeList, shapeTuple:
		return e.enclose('[', e.encodeItems, s, v, ']')
	case shapeMap:
		return e.enclose('{', e.encodeEntries, s, v, '}')
	case shapeModel:
		return e.enclose('{', e.encodeMembers, s, v, '}')
	case shapeAny:
		if v.Len() == 0 {
			e.out = append(e.out, "null"...)
		} else if e.out = append(e.out, v.Bytes()...); !e.checker.parse(v.Bytes()) {
			return expected("JSON")
		}
	default:
		if !e.encodeScalar(s, v) {
			return expected(shapes[s.shape].noun)
		}
	}
	return nil
}

func (e *encoder) encodeScalar(s *schema, v reflect.Value) (ok bool) {
	switch s.shape {
	case shapeString:
		e.out = appendString(e.out, v.String())
	case shapeBoolean:
		e.out = strconv.AppendBool(e.out, v.Bool())
	case shapeInteger:
		e.out = strconv.AppendInt(e.out, v.Int(), 10)
	case shapeUnsigned:
		e.out = strconv.AppendUint(e.out, v.Uint(), 10)
	case shapeNumber:
		size, format := math.Abs(v.Float()), byte('f')
		if size != 0 && (size < 1e-6 || size >= 1e21) {
			format = 'e'
		}
		e.out = strconv.AppendFloat(e.out, v.Float(), format, -1, 64)
		return size <= math.MaxFloat64
	case shapeTime:
		text, err := v.Interface().(time.Time).AppendText(append(e.out, '"'))
		e.out = append(text, '"')
		return err == nil
	case shapeDate:
		text, err := v.Interface().(Date).MarshalText()
		e.out = appendString(e.out, string(text))
		return err == nil
	default:
		return false
	}
	return true
}

// enclose puts brackets around what content writes, which is a comma after each item.
func (e *encoder) enclose(opener byte, content func(*schema, reflect.Value) *mismatch, s *schema, v reflect.Value, closer byte) *mismatch {
	if e.depth++; e.depth > maxDepth {
		return expected("a value that does not contain itself")
	}
	e.out = append(e.out, opener)
	if bad := content(s, v); bad != nil {
		return bad
	}
	e.out = append(bytes.TrimSuffix(e.out, []byte(",")), closer)
	e.depth--
	return nil
}

func (e *encoder) encodeItems(s *schema, v reflect.Value) *mismatch {
	count := len(s.fields)
	if s.shape == shapeList {
		count = v.Len()
	}
	for i := range count {
		var bad *mismatch
		if s.shape == shapeList {
			bad = e.encode(s.elem, v.Index(i))
		} else {
			bad = e.encode(s.fields[i].schema, v.Field(s.fields[i].index))
		}
		if bad != nil {
			return bad.at(i)
		}
		e.out = append(e.out, ',')
	}
	return nil
}

func (e *encoder) encodeEntries(s *schema, v reflect.Value) *mismatch {
	if v.Len() == 0 {
		return nil
	}
	keys := v.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	for _, key := range keys {
		e.out = append(appendString(e.out, key.String()), ':')
		if bad := e.encode(s.elem, v.MapIndex(key)); bad != nil {
			return bad.at(key.String())
		}
		e.out = append(e.out, ',')
	}
	return nil
}

func (e *encoder) encodeMembers(s *schema, v reflect.Value) *mismatch {
	for i := range s.fields {
		f := &s.fields[i]
		member := v.Field(f.index)
		if f.shape == shapeOpt && !member.Field(optSet).Bool() {
			continue
		}
		e.out = append(e.out, f.key...)
		if f.constant != nil {
			e.out = append(e.out, f.constant...)
		} else if f.sensitive && e.redact {
			e.out = append(e.out, `"***"`...)
		} else if bad := e.encode(f.schema, member); bad != nil {
			return bad.at(f.name)
		}
		e.out = append(e.out, ',')
	}
	rest := v.Field(s.rest.index)
	if rest.Len() == 0 {
		return nil
	}
	for _, key := range rest.MapKeys() {
		if _, declared := s.byName[key.String()]; declared {
			return expected("it in its own field, not in AdditionalProperties").at(key.String())
		}
	}
	return e.encodeEntries(s.rest.schema, rest)
}

// appendString replaces invalid UTF-8, as encoding/json does.
func appendString(out []byte, text string) []byte {
	const hex = "0123456789abcdef"
	if !utf8.ValidString(text) {
		text = string([]rune(text))
	}
	out = append(out, '"')
	copied := 0
	for i := range len(text) {
		c := text[i]
		if c >= ' ' && c != '"' && c != '\\' {
			continue
		}
		out, copied = append(out, text[copied:i]...), i+1
		if short := strings.IndexByte("\"\\\n\r\t", c); short >= 0 {
			out = append(out, '\\', `"\nrt`[short])
		} else {
			out = append(out, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		}
	}
	return append(append(out, text[copied:]...), '"')
}
