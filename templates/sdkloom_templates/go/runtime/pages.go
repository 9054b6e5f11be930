package core

import (
	"context"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Paging is what generated code says of walking an operation's pages. Its paths are wire names
// from the top of the reply.
type Paging struct {
	// Style is offset, page or cursor.
	Style string
	Param string
	First int64
	Items []string
	Next  []string
	Total []string
	More  []string
}

// FetchPages yields the items of every page, and fetches a page only when it is needed. An error
// is the last thing yielded.
func FetchPages[Page, Item any](ctx context.Context, t *Transport, paging Paging, call Call, options []Option) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		var none Item
		err := t.walk(ctx, paging, &call, options, new(Page), func(raw []byte) (bool, error) {
			var item Item
			err := Unmarshal(raw, &item)
			return err == nil && yield(item, nil), err
		})
		if err != nil {
			yield(none, err)
		}
	}
}

// walk decodes each page only to check it against its schema.
func (t *Transport) walk(ctx context.Context, paging Paging, call *Call, options []Option, checked any, take func([]byte) (more bool, err error)) error {
	s, o, err := t.prepare(call, options)
	if err != nil {
		return call.wrap(err)
	}
	key := escape(paging.Param) + "="
	at := slices.IndexFunc(o.query, func(pair string) bool { return strings.HasPrefix(pair, key) })
	position, seen, fixed := paging.First, map[string]bool{}, slices.Clone(o.query)
	if at >= 0 {
		seen[o.query[at]] = true
		position, _ = strconv.ParseInt(o.query[at][len(key):], 10, 64)
		fixed = slices.Delete(fixed, at, at+1)
	}
	var count int64
	if paging.Style == "offset" {
		count = position - paging.First
	}
	for {
		reply, err := t.exchange(ctx, s, call, o, false)
		if err != nil || len(reply.content) == 0 {
			return err
		}
		var page tape
		if err := Unmarshal(reply.content, checked); err != nil || !page.parse(reply.content) {
			return call.wrap(err)
		}
		before := count
		if items, ok := page.find(0, paging.Items...); ok {
			for _, item := range page.items(items) {
				if more, err := take(page.raw(item)); !more {
					return call.wrap(err)
				}
				count++
			}
		}
		next := page.textAt(paging.Next)
		if paging.Style != "cursor" {
			if count == before {
				return nil
			}
			if position++; paging.Style == "offset" {
				position = paging.First + count
			}
			next = strconv.FormatInt(position, 10)
		}
		total, err := strconv.ParseFloat(page.textAt(paging.Total), 64)
		pair := key + escape(next)
		if next == "" || seen[pair] || page.textAt(paging.More) == "false" || (err == nil && float64(count) >= total) {
			return nil
		}
		seen[pair] = true
		o.query = append(fixed, pair)
	}
}

// textAt is empty if there is no path, or nothing there.
func (t *tape) textAt(path []string) string {
	n, ok := t.find(0, path...)
	if !ok || path == nil {
		return ""
	}
	return t.argument("", n, string(t.text)).text
}
