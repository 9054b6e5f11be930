package core

import (
	"bytes"
	"math"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Unmarshal decodes JSON into what target points to: a generated type, or slices, maps and
// pointers of those. The old value is replaced. A value that does not fit gives a [DecodeError].
//
// Generated types call it from their UnmarshalJSON, so encoding/json gives the same result.
func Unmarshal(data []byte, target any) error {
	return unmarshalVariant(data, target, "")
}

// unmarshalVariant can be told which variant of a union the value is.
func unmarshalVariant(data []byte, target any, variant string) error {
	pointer := reflect.ValueOf(target)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return &ArgumentError{"target", "expected a pointer"}
	}
	d := decoders.Get().(*decoder)
	defer d.release()
	if !d.parse(data) {
		return &DecodeError{"$", "not JSON"}
	}
	v := pointer.Elem()
	v.SetZero()
	s := schemaOf(v.Type())
	if variant != "" && d.nodes[0].kind != jsonNull {
		if s.shape == shapePointer {
			v.Set(reflect.New(s.elem.typ))
			s, v = s.elem, v.Elem()
		}
		chosen := s.fields[s.byName[variant]]
		s, v = chosen.schema, v.Field(chosen.index)
	}
	if bad := d.decode(0, s, v); bad != nil {
		return &DecodeError{bad.path("$"), "expected " + bad.expected}
	}
	return nil
}

type decoder struct {
	tape
	trials int // How many unions above this value have other variants left to try.
	tried  map[trial]outcome
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

func (d *decoder) release() {
	d.text, d.tried, d.trials = nil, nil, 0
	decoders.Put(d)
}

// decode fills v, which is zero, from node n.
func (d *decoder) decode(n int, s *schema, v reflect.Value) *mismatch {
	kind := d.nodes[n].kind
	switch s.shape {
	case shapeAny:
		v.SetBytes(bytes.Clone(d.raw(n)))
		return nil
	case shapePointer:
		if kind == jsonNull && s.nullable {
			return nil
		}
		v.Set(reflect.New(s.elem.typ))
		return d.decode(n, s.elem, v.Elem())
	case shapeOpt:
		v.Field(optSet).SetBool(true)
		if kind == jsonNull && s.nullable {
			v.Field(optNull).SetBool(true)
			return nil
		}
		return d.decode(n, s.elem, v.Field(optValue))
	case shapeUnion:
		return d.decodeUnion(n, s, v)
	}
	if kind == shapes[s.shape].kind {
		switch s.shape {
		case shapeModel:
			return d.decodeModel(n, s, v)
		case shapeList, shapeTuple:
			return d.decodeItems(n, s, v)
		case shapeMap:
			v.Set(reflect.MakeMap(s.typ))
			for key, value := range d.members(n) {
				if bad := d.decodeEntry(string(key), value, s, v); bad != nil {
					return bad
				}
			}
			return nil
		}
		if d.decodeScalar(n, s, v) {
			return nil
		}
	}
	return expected(shapes[s.shape].noun)
}

func (d *decoder) decodeScalar(n int, s *schema, v reflect.Value) (ok bool) {
	switch s.shape {
	case shapeString:
		v.SetString(string(d.unquoted(n)))
		return true
	case shapeBoolean:
		v.SetBool(d.raw(n)[0] == 't')
		return true
	case shapeInteger:
		number, err := strconv.ParseInt(string(wholeNumber(d.raw(n))), 10, s.typ.Bits())
		v.SetInt(number)
		return err == nil
	case shapeUnsigned:
		number, err := strconv.ParseUint(string(wholeNumber(d.raw(n))), 10, 64)
		v.SetUint(number)
		return err == nil
	case shapeNumber:
		number, err := strconv.ParseFloat(string(d.raw(n)), 64)
		v.SetFloat(number)
		return err == nil
	case shapeTime:
		instant, text := v.Addr().Interface().(*time.Time), d.unquoted(n)
		if instant.UnmarshalText(text) == nil {
			return true
		}
		// RFC 3339 also allows lower case, and a space for the T.
		usual := strings.Replace(strings.ToUpper(string(text)), " ", "T", 1)
		return instant.UnmarshalText([]byte(usual)) == nil
	case shapeDate:
		return v.Addr().Interface().(*Date).UnmarshalText(d.unquoted(n)) == nil
	}
	return false
}

// wholeNumber respells 3.0 and 3e2, which JSON Schema counts as integers, where that is exact.
func wholeNumber(text []byte) []byte {
	if !bytes.ContainsAny(text, ".eE") {
		return text
	}
	whole, fraction, _ := bytes.Cut(text, []byte("."))
	if len(fraction) > 0 && len(bytes.Trim(fraction, "0")) == 0 {
		return whole
	}
	number, _ := strconv.ParseFloat(string(text), 64)
	if number != math.Trunc(number) || math.Abs(number) >= 1<<53 {
		return text
	}
	return strconv.AppendInt(nil, int64(number), 10)
}

func (d *decoder) decodeItems(n int, s *schema, v reflect.Value) (bad *mismatch) {
	count := d.length(n)
	if s.shape == shapeList {
		v.Set(reflect.MakeSlice(s.typ, count, count))
	} else if count != len(s.fields) {
		return expected(strconv.Itoa(len(s.fields)) + " items")
	}
	for i, item := range d.items(n) {
		if s.shape == shapeList {
			bad = d.decode(item, s.elem, v.Index(i))
		} else {
			bad = d.decode(item, s.fields[i].schema, v.Field(s.fields[i].index))
		}
		if bad != nil {
			return bad.at(i)
		}
	}
	return nil
}

func (d *decoder) decodeEntry(key string, n int, s *schema, entries reflect.Value) *mismatch {
	value := reflect.New(s.elem.typ).Elem()
	if bad := d.decode(n, s.elem, value); bad != nil {
		return bad.at(key)
	}
	if entries.IsNil() {
		entries.Set(reflect.MakeMap(s.typ))
	}
	entries.SetMapIndex(reflect.ValueOf(key), value)
	return nil
}

func (d *decoder) decodeModel(n int, s *schema, v reflect.Value) *mismatch {
	// The node of each field's value. No member is node 0, so that stands for an absent one.
	var few [24]int
	given := few[:]
	if len(s.fields) > len(few) {
		given = make([]int, len(s.fields))
	}
	for key, value := range d.members(n) {
		if i, declared := s.byName[string(key)]; declared {
			given[i] = value
		} else if bad := d.decodeEntry(string(key), value, s.rest.schema, v.Field(s.rest.index)); bad != nil {
			return bad
		}
	}
	for i := range s.fields {
		var bad *mismatch
		switch f := &s.fields[i]; {
		case given[i] == 0 && f.required:
			bad = expected("a value")
		case given[i] == 0:
		case f.constant == nil:
			bad = d.decode(given[i], f.schema, v.Field(f.index))
		case !d.equals(given[i], f.constant):
			bad = expected(string(f.constant))
		}
		if bad != nil {
			return bad.at(s.fields[i].name)
		}
	}
	return nil
}

// equals allows for escapes in a string, and for 3.0 in place of 3.
func (d *decoder) equals(n int, constant []byte) bool {
	switch text := d.raw(n); {
	case bytes.Equal(text, constant):
		return true
	case d.nodes[n].kind == jsonString:
		return bytes.Equal(appendString(nil, string(d.unquoted(n))), constant)
	default:
		return d.nodes[n].kind == jsonNumber && bytes.Equal(wholeNumber(text), constant)
	}
}
