package core

import (
	"bytes"
	"encoding/json"
	"iter"
	"strings"
	"unicode/utf8"
)

// maxDepth is the limit of encoding/json.
const maxDepth = 10000

type jsonKind byte

const (
	jsonNull jsonKind = iota
	jsonBoolean
	jsonNumber
	jsonString
	jsonArray
	jsonObject
)

// A tape lists the values of a JSON text in order, each with the index of the one that follows it.
// A union can then look at an object's keys, and try its variants, without parsing anything twice.
// Done with encoding/json, that takes time in the square of the nesting depth.
type tape struct {
	text  []byte
	nodes []node
}

// The node of an object is followed by a key and a value for each member.
type node struct {
	kind       jsonKind
	plain      bool // A string of ASCII with no escapes.
	start, end int
	next       int
}

// parse reports whether text is one JSON value, which is then node 0.
func (t *tape) parse(text []byte) bool {
	t.text, t.nodes = text, t.nodes[:0]
	end := t.scan(0, 0)
	return end >= 0 && t.skipSpace(end) == len(text)
}

// peek gives 0 past the end.
func (t *tape) peek(at int) byte {
	if at < len(t.text) {
		return t.text[at]
	}
	return 0
}

func (t *tape) skipSpace(at int) int {
	for c := t.peek(at); c == ' ' || c == '\n' || c == '\t' || c == '\r'; c = t.peek(at) {
		at++
	}
	return at
}

// scan and its kin return where a value ends, or -1 if it is not JSON.
func (t *tape) scan(at, depth int) int {
	index, n := len(t.nodes), node{start: t.skipSpace(at)}
	t.nodes = append(t.nodes, n)
	switch t.peek(n.start) {
	case '"':
		n.kind = jsonString
		n.end, n.plain = t.scanString(n.start + 1)
	case '{':
		n.kind, n.end = jsonObject, t.scanItems(n.start+1, '}', depth+1)
	case '[':
		n.kind, n.end = jsonArray, t.scanItems(n.start+1, ']', depth+1)
	case 't':
		n.kind, n.end = jsonBoolean, t.scanWord(n.start, "true")
	case 'f':
		n.kind, n.end = jsonBoolean, t.scanWord(n.start, "false")
	case 'n':
		n.kind, n.end = jsonNull, t.scanWord(n.start, "null")
	default:
		n.kind, n.end = jsonNumber, t.scanNumber(n.start)
	}
	n.next = len(t.nodes)
	t.nodes[index] = n
	return n.end
}

func (t *tape) scanItems(at int, closer byte, depth int) int {
	if depth > maxDepth {
		return -1
	}
	if at = t.skipSpace(at); t.peek(at) == closer {
		return at + 1
	}
	for ; ; at++ {
		if closer == '}' {
			key := len(t.nodes)
			if at = t.scan(at, depth); at < 0 || t.nodes[key].kind != jsonString {
				return -1
			}
			if at = t.skipSpace(at); t.peek(at) != ':' {
				return -1
			}
			at++
		}
		if at = t.scan(at, depth); at < 0 {
			return -1
		}
		if at = t.skipSpace(at); t.peek(at) == closer {
			return at + 1
		}
		if t.peek(at) != ',' {
			return -1
		}
	}
}

func (t *tape) scanString(at int) (end int, plain bool) {
	for plain = true; ; at++ {
		switch c := t.peek(at); {
		case c == '"':
			return at + 1, plain
		case c < ' ':
			return -1, false
		case c >= utf8.RuneSelf:
			plain = false
		case c == '\\':
			plain = false
			at++
			allowed, count := `"\/bfnrt`, 1
			if t.peek(at) == 'u' {
				allowed, count = "0123456789abcdefABCDEF", 4
				at++
			}
			for i := range count {
				if strings.IndexByte(allowed, t.peek(at+i)) < 0 {
					return -1, false
				}
			}
			at += count - 1
		}
	}
}

func (t *tape) scanWord(at int, word string) int {
	if !bytes.HasPrefix(t.text[at:], []byte(word)) {
		return -1
	}
	return at + len(word)
}

func (t *tape) scanNumber(at int) int {
	if t.peek(at) == '-' {
		at++
	}
	if t.peek(at) == '0' {
		at++
	} else {
		at = t.scanDigits(at)
	}
	if at >= 0 && t.peek(at) == '.' {
		at = t.scanDigits(at + 1)
	}
	if at >= 0 && (t.peek(at) == 'e' || t.peek(at) == 'E') {
		if at++; t.peek(at) == '+' || t.peek(at) == '-' {
			at++
		}
		at = t.scanDigits(at)
	}
	return at
}

func (t *tape) scanDigits(start int) int {
	at := start
	for '0' <= t.peek(at) && t.peek(at) <= '9' {
		at++
	}
	if at == start {
		return -1
	}
	return at
}

func (t *tape) raw(n int) []byte { return t.text[t.nodes[n].start:t.nodes[n].end] }

// unquoted returns the content of a string. It may be part of the text.
func (t *tape) unquoted(n int) []byte {
	raw := t.raw(n)
	if t.nodes[n].plain || (bytes.IndexByte(raw, '\\') < 0 && utf8.Valid(raw)) {
		return raw[1 : len(raw)-1]
	}
	var content string
	_ = json.Unmarshal(raw, &content) // parse has checked it.
	return []byte(content)
}

// items yields each position in an array, with its node.
func (t *tape) items(array int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i, n := 0, array+1; n < t.nodes[array].next && yield(i, n); i++ {
			n = t.nodes[n].next
		}
	}
}

func (t *tape) length(array int) (count int) {
	for range t.items(array) {
		count++
	}
	return count
}

// members yields each key of an object, with the node of its value.
func (t *tape) members(object int) iter.Seq2[[]byte, int] {
	return func(yield func([]byte, int) bool) {
		for key := object + 1; key < t.nodes[object].next && yield(t.unquoted(key), key+1); {
			key = t.nodes[key+1].next
		}
	}
}

// find follows names from node n. It fails where a member is absent or null.
func (t *tape) find(n int, names ...string) (found int, ok bool) {
	for _, name := range names {
		if t.nodes[n].kind != jsonObject {
			return 0, false
		}
		object := n
		for key, value := range t.members(object) {
			if string(key) == name {
				n = value
			}
		}
		if n == object {
			return 0, false
		}
	}
	return n, t.nodes[n].kind != jsonNull
}
