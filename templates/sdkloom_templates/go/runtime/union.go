package core

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
)

type trial struct {
	node  int
	union reflect.Type
}

type outcome struct {
	variant *field
	value   reflect.Value
	bad     *mismatch
}

// decodeUnion remembers what it finds while an outer union may still try another variant.
// Without that, each level of nesting could double the work.
func (d *decoder) decodeUnion(n int, s *schema, v reflect.Value) *mismatch {
	found, known := d.tried[trial{n, s.typ}]
	if !known {
		found = d.chooseVariant(n, s)
		if d.trials > 0 && d.nodes[n].next > n+1 {
			if d.tried == nil {
				d.tried = map[trial]outcome{}
			}
			d.tried[trial{n, s.typ}] = found
		}
	}
	if found.bad == nil {
		v.Field(found.variant.index).Set(found.value)
	}
	return found.bad
}

// chooseVariant takes the first candidate that decodes.
func (d *decoder) chooseVariant(n int, s *schema) outcome {
	var few [8]*field
	candidates, isNewTag := d.candidates(few[:0], n, s)
	var first *mismatch
	for i, variant := range candidates {
		value, others := reflect.New(variant.elem.typ), len(candidates)-1-i
		d.trials += others
		bad := d.decode(n, variant.elem, value.Elem())
		d.trials -= others
		if bad == nil {
			return outcome{variant: variant, value: value}
		}
		if first == nil {
			first = bad
		}
	}
	if isNewTag {
		return outcome{variant: s.rest, value: reflect.ValueOf(bytes.Clone(d.raw(n)))}
	}
	if first == nil {
		first = expected(s.variantNames())
	}
	return outcome{bad: first}
}

// candidates are the variants of the value's kind and tag. Those that know most keys come first.
func (d *decoder) candidates(found []*field, n int, s *schema) (_ []*field, isNewTag bool) {
	kind := d.nodes[n].kind
	at, hasTag := 0, false
	if s.rest != nil {
		at, hasTag = d.find(n, s.tag)
		hasTag = hasTag && d.nodes[at].kind == jsonString
	}
	var tag string
	if hasTag {
		tag = string(d.unquoted(at))
		isNewTag = !slices.ContainsFunc(s.fields, func(f field) bool { return slices.Contains(f.tags, tag) })
	}
	for i := range s.fields {
		variant := &s.fields[i]
		fitsTag := !hasTag || slices.Contains(variant.tags, tag) || (isNewTag && variant.tags == nil)
		if fitsTag && shapes[variant.elem.shape].kind == kind {
			found = append(found, variant)
		}
	}
	if kind == jsonObject && len(found) > 1 {
		slices.SortStableFunc(found, func(a, b *field) int {
			return d.undeclared(n, a.elem) - d.undeclared(n, b.elem)
		})
	}
	return found, isNewTag
}

func (d *decoder) undeclared(object int, s *schema) (count int) {
	if s.shape != shapeModel || s.open {
		return 0
	}
	for key := range d.members(object) {
		if _, declared := s.byName[string(key)]; !declared {
			count++
		}
	}
	return count
}

func (s *schema) variantNames() string {
	names := make([]string, len(s.fields))
	for i, variant := range s.fields {
		names[i] = variant.name
	}
	return strings.Join(names, " or ")
}

func (e *encoder) encodeUnion(s *schema, v reflect.Value) *mismatch {
	chosen, count := s.rest, 0
	if chosen != nil && v.Field(chosen.index).Len() > 0 {
		count++
	}
	for i := range s.fields {
		if !v.Field(s.fields[i].index).IsNil() {
			chosen = &s.fields[i]
			count++
		}
	}
	if count != 1 {
		return expected("exactly one of " + s.variantNames())
	}
	return e.encode(chosen.schema, v.Field(chosen.index))
}
