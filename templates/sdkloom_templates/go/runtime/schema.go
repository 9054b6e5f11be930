package core

import (
	"encoding/json"
	"net/url"
	"reflect"
	"strings"
	"sync"
	"time"
)

type shape byte

const (
	shapeUnsupported shape = iota
	shapeAny
	shapeString
	shapeBoolean
	shapeInteger
	shapeUnsigned
	shapeNumber
	shapeTime
	shapeDate
	shapeList
	shapeMap
	shapePointer
	shapeOpt
	shapeModel
	shapeTuple
	shapeUnion
)

// What each shape is on the wire, and what an error calls it.
var shapes = [...]struct {
	kind jsonKind
	noun string
}{
	shapeUnsupported: {jsonNull, "a generated type"},
	shapeString:      {jsonString, "a string"},
	shapeBoolean:     {jsonBoolean, "a boolean"},
	shapeInteger:     {jsonNumber, "an integer in range"},
	shapeUnsigned:    {jsonNumber, "an integer in range"},
	shapeNumber:      {jsonNumber, "a finite number"},
	shapeTime:        {jsonString, "an RFC 3339 date-time"},
	shapeDate:        {jsonString, "a date"},
	shapeList:        {jsonArray, "an array"},
	shapeMap:         {jsonObject, "an object"},
	shapeModel:       {jsonObject, "an object"},
	shapeTuple:       {jsonArray, "an array"},
}

// The fields of Opt and OptNull.
const (
	optValue = iota
	optSet
	optNull
)

// A schema is what a generated type and its struct tags say about the wire. The tags are:
//
//	json       a member's name, or "-" for the map of undeclared members
//	wire       a name that the json tag cannot spell
//	const      the string that a [Const] stands for
//	literal    or else its JSON text
//	optional   a reply may leave that constant out
//	notnull    the pointer is only there to break a cycle
//	sensitive  [Redacted] hides the member
//	open       the spec declares other members, so they count as known
//	tag, tags  a union's tag, and the values that choose a variant (URL-escaped, with commas)
type schema struct {
	shape    shape
	typ      reflect.Type
	elem     *schema // Of a list, map, pointer or Opt.
	nullable bool    // Of a pointer or Opt.
	fields   []field // Members, positions or variants.
	byName   map[string]int
	rest     *field // A model's undeclared members, or a union's unknown variant.
	open     bool
	tag      string
}

type field struct {
	*schema
	index     int
	name      string
	key       []byte // The name as JSON, with its colon.
	required  bool
	sensitive bool
	constant  []byte
	tags      []string
}

var schemas sync.Map

func schemaOf(t reflect.Type) *schema {
	if known, ok := schemas.Load(t); ok {
		return known.(*schema)
	}
	// Types refer to each other, so none is shared before all are whole.
	drafts := schemaDrafts{}
	root := drafts.of(t)
	for t, s := range drafts {
		schemas.LoadOrStore(t, s)
	}
	return root
}

type schemaDrafts map[reflect.Type]*schema

func (drafts schemaDrafts) of(t reflect.Type) *schema {
	if known, ok := schemas.Load(t); ok {
		return known.(*schema)
	}
	if s := drafts[t]; s != nil {
		return s
	}
	s := &schema{typ: t, shape: shapeOf(t)}
	drafts[t] = s
	switch s.shape {
	case shapeList, shapeMap, shapePointer:
		s.elem, s.nullable = drafts.of(t.Elem()), s.shape == shapePointer
	case shapeOpt:
		s.elem, s.nullable = drafts.notNull(t.Field(optValue).Type), t.NumField() > optNull
	case shapeModel, shapeTuple, shapeUnion:
		s.byName = map[string]int{}
		for i := range t.NumField() {
			drafts.addField(s, t.Field(i))
		}
	}
	return s
}

func (drafts schemaDrafts) notNull(t reflect.Type) *schema {
	if t.Kind() == reflect.Pointer {
		return &schema{typ: t, shape: shapePointer, elem: drafts.of(t.Elem())}
	}
	return drafts.of(t)
}

func (drafts schemaDrafts) addField(s *schema, declared reflect.StructField) {
	tag := declared.Tag
	if declared.Type == reflect.TypeFor[Union]() || declared.Type == reflect.TypeFor[Tuple]() {
		s.tag = tag.Get("tag")
		return
	}
	f := field{schema: drafts.of(declared.Type), index: declared.Index[0], name: declared.Name}
	if tag.Get("json") == "-" || (s.shape == shapeUnion && f.shape == shapeAny) {
		s.rest, s.open = &f, tag.Get("open") != ""
		return
	}
	name, isMember := tag.Lookup("wire")
	if !isMember {
		name, isMember = tag.Lookup("json")
		name, _, _ = strings.Cut(name, ",")
	}
	if isMember {
		f.name, f.key = name, append(appendString(nil, name), ':')
	}
	if tag.Get("notnull") != "" {
		f.schema = drafts.notNull(declared.Type)
	}
	f.required = f.shape != shapeOpt && tag.Get("optional") == ""
	f.sensitive = tag.Get("sensitive") != ""
	if text, ok := tag.Lookup("const"); ok {
		f.constant = appendString(nil, text)
	} else if literal, ok := tag.Lookup("literal"); ok {
		f.constant = []byte(literal)
	}
	if tags, ok := tag.Lookup("tags"); ok {
		for escaped := range strings.SplitSeq(tags, ",") {
			value, _ := url.PathUnescape(escaped)
			f.tags = append(f.tags, value)
		}
	}
	s.byName[f.name] = len(s.fields)
	s.fields = append(s.fields, f)
}

func shapeOf(t reflect.Type) shape {
	switch t {
	case reflect.TypeFor[json.RawMessage]():
		return shapeAny
	case reflect.TypeFor[time.Time]():
		return shapeTime
	case reflect.TypeFor[Date]():
		return shapeDate
	}
	switch t.Kind() {
	case reflect.String:
		return shapeString
	case reflect.Bool:
		return shapeBoolean
	case reflect.Int, reflect.Int32, reflect.Int64:
		return shapeInteger
	case reflect.Uint64:
		return shapeUnsigned
	case reflect.Float64:
		return shapeNumber
	case reflect.Slice:
		return shapeList
	case reflect.Pointer:
		return shapePointer
	case reflect.Map:
		if t.Key() == reflect.TypeFor[string]() {
			return shapeMap
		}
	case reflect.Struct:
		return shapeOfStruct(t)
	}
	return shapeUnsupported
}

func shapeOfStruct(t reflect.Type) shape {
	switch {
	case t.NumField() == 0:
		return shapeUnsupported
	case t.Implements(reflect.TypeFor[interface{ presence() }]()):
		return shapeOpt
	case t.Field(0).Type == reflect.TypeFor[Union]():
		return shapeUnion
	case t.Field(0).Type == reflect.TypeFor[Tuple]():
		return shapeTuple
	case t.Field(t.NumField()-1).Name == "AdditionalProperties":
		return shapeModel
	}
	return shapeUnsupported
}
