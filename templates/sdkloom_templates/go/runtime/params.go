package core

import (
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Param is an argument of a call, with its OpenAPI style.
type Param struct {
	Name    string
	Value   any
	Style   string
	Explode bool

	in            string
	allowReserved bool
	contentType   string
	sensitive     bool
}

// namedParams lists the fields of a params struct that are not absent.
func namedParams(params any) (given []Param) {
	v := reflect.Indirect(reflect.ValueOf(params))
	if !v.IsValid() {
		return nil
	}
	for i := range v.NumField() {
		value, tag := v.Field(i), v.Type().Field(i).Tag
		if schemaOf(value.Type()).shape == shapeOpt {
			if !value.Field(optSet).Bool() {
				continue
			}
			value = value.Field(optValue)
		}
		for _, place := range []string{"query", "header", "cookie", "form"} {
			if name, ok := tag.Lookup(place); ok {
				explode := tag.Get("explode")
				given = append(given, Param{
					Name:          name,
					Value:         value.Interface(),
					Style:         tag.Get("style"),
					Explode:       explode == "true" || (explode == "" && place != "header"),
					in:            place,
					allowReserved: tag.Get("reserved") != "",
					contentType:   tag.Get("type"),
					sensitive:     tag.Get("sensitive") != "",
				})
			}
		}
	}
	return given
}

// RedactedParams is how a params struct that holds a credential prints.
func RedactedParams(params any) string {
	var shown []string
	for _, p := range namedParams(params) {
		if p.sensitive {
			p.Value = "***"
		}
		shown = append(shown, fmt.Sprintf("%s:%v", p.Name, p.Value))
	}
	return "{" + strings.Join(shown, " ") + "}"
}

// An argument is a value as the styles see it. Nulls are gone, since a URL cannot say them.
type argument struct {
	name string
	kind jsonKind
	// text is a string's content, or any other value's JSON.
	text string
	// parts are an array's items or an object's members.
	parts []argument
}

func (p Param) argument() (argument, error) {
	if text, ok := p.Value.(string); ok && p.Style != "json" {
		return argument{name: p.Name, kind: jsonString, text: text}, nil
	}
	text, err := marshal(p.Name, p.Value, false)
	if err != nil || p.Style == "json" {
		return argument{name: p.Name, kind: jsonString, text: string(text)}, err
	}
	var t tape
	if !t.parse(text) {
		return argument{}, &ArgumentError{p.Name, "nested too deeply"}
	}
	return t.argument(p.Name, 0, string(text)), nil
}

// argument takes the tape's text as a string too, so that no level has to copy its share.
func (t *tape) argument(name string, n int, text string) argument {
	a := argument{name: name, kind: t.nodes[n].kind, text: text[t.nodes[n].start:t.nodes[n].end]}
	switch a.kind {
	case jsonString:
		a.text = string(t.unquoted(n))
	case jsonArray:
		for _, item := range t.items(n) {
			a.parts = append(a.parts, t.argument(name, item, text))
		}
	case jsonObject:
		for key, value := range t.members(n) {
			a.parts = append(a.parts, t.argument(string(key), value, text))
		}
	}
	a.parts = slices.DeleteFunc(a.parts, func(part argument) bool { return part.kind == jsonNull })
	return a
}

// spread gives an array's items, and anything else as it is.
func (a argument) spread() []argument {
	if a.kind == jsonArray || a.kind == jsonNull {
		return a.parts
	}
	return []argument{a}
}

// exploded also takes an object apart.
func (a argument) exploded() (all []argument) {
	if a.kind != jsonObject {
		return a.spread()
	}
	for _, member := range a.parts {
		all = append(all, member.spread()...)
	}
	return all
}

// flattened gives a[b][c]. Scalars in an array repeat the name, and objects in one take an index.
func (a argument) flattened(name string) (all []argument) {
	if a.kind != jsonArray && a.kind != jsonObject {
		a.name = name
		return a.spread()
	}
	for i, part := range a.parts {
		step := ""
		if a.kind == jsonObject {
			step = "[" + part.name + "]"
		} else if part.kind == jsonObject {
			step = "[" + strconv.Itoa(i) + "]"
		}
		all = append(all, part.flattened(name+step)...)
	}
	return all
}

// joined lists an array's items, or an object's keys and values.
func (a argument) joined(delimiter string, explode bool, quote func(string) string) string {
	var texts []string
	if a.kind != jsonObject {
		for _, item := range a.spread() {
			texts = append(texts, quote(item.text))
		}
		return strings.Join(texts, delimiter)
	}
	between := delimiter
	if explode {
		between = "="
	}
	for _, member := range a.parts {
		texts = append(texts, quote(member.name)+between+quote(member.text))
	}
	return strings.Join(texts, delimiter)
}

// pairs gives escaped name=value texts, for a query, a cookie or a form.
func (p Param) pairs(a argument) (pairs []string) {
	quote, delimiter := escape, ","
	if p.allowReserved {
		quote = func(text string) string { return reserved.Replace(escape(text)) }
	}
	var entries []argument
	switch {
	case p.Style == "deepObject":
		entries = a.flattened(p.Name)
	case p.Explode:
		entries = a.exploded()
	case len(a.exploded()) > 0:
		switch p.Style {
		case "spaceDelimited":
			delimiter = "%20"
		case "pipeDelimited":
			delimiter = "%7C"
		}
		return []string{escape(p.Name) + "=" + a.joined(delimiter, false, quote)}
	}
	for _, entry := range entries {
		pairs = append(pairs, escape(entry.name)+"="+quote(entry.text))
	}
	return pairs
}

func (p Param) segment() (text string, err error) {
	a, err := p.argument()
	switch {
	case err != nil:
		return "", err
	case p.Style == "matrix":
		for _, pair := range p.pairs(a) {
			text += ";" + strings.TrimSuffix(pair, "=")
		}
	case p.Style == "label" && p.Explode:
		text = "." + a.joined(".", true, escape)
	case p.Style == "label":
		text = "." + a.joined(",", false, escape)
	default:
		text = a.joined(",", p.Explode, escape)
	}
	if text == "" {
		return "", &ArgumentError{p.Name, "a path parameter cannot be empty"}
	}
	return text, nil
}

// fillPath also splits off the fixed query that a path may end in.
func fillPath(template string, params []Param) (path, query string, err error) {
	for _, p := range params {
		// A value cannot pose as a later placeholder, since its braces are escaped.
		text, err := p.segment()
		if err != nil {
			return "", "", err
		}
		template = strings.ReplaceAll(template, "{"+p.Name+"}", text)
	}
	path, query, _ = strings.Cut(template, "?")
	for segment := range strings.SplitSeq(path, "/") {
		// Servers and proxies resolve these even when they are escaped.
		if segment == "." || segment == ".." {
			return "", "", &ArgumentError{"path", "a path parameter cannot be . or .."}
		}
	}
	return path, query, nil
}

// escape percent-encodes all but RFC 3986's unreserved characters.
func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

// #, & and + stay escaped, since they would change what the query means.
var reserved = strings.NewReplacer(
	"%3A", ":", "%2F", "/", "%3F", "?", "%40", "@", "%21", "!", "%24", "$", "%27", "'", "%28", "(",
	"%29", ")", "%2A", "*", "%2C", ",", "%3B", ";", "%3D", "=", "%5B", "[", "%5D", "]",
)
