package core

import (
	"encoding/json"
	"fmt"
	"io"
	"time"
)

// Opt is a value that may be absent. The zero Opt is absent, and is left out when sent.
type Opt[T any] struct {
	Value T
	Set   bool
}

// Some returns an Opt that holds value.
func Some[T any](value T) Opt[T] { return Opt[T]{Value: value, Set: true} }

// Get returns the value, and whether there is one.
func (o Opt[T]) Get() (T, bool) { return o.Value, o.Set }

// Or returns the value, or fallback if it is absent.
func (o Opt[T]) Or(fallback T) T {
	if o.Set {
		return o.Value
	}
	return fallback
}

// IsZero reports whether the value is absent, as the omitzero option of encoding/json asks.
func (o Opt[T]) IsZero() bool { return !o.Set }

// MarshalJSON writes the value, or null where an absent one cannot be left out.
func (o Opt[T]) MarshalJSON() ([]byte, error) { return marshalIf(o.Set, &o.Value) }

// UnmarshalJSON sets the value.
func (o *Opt[T]) UnmarshalJSON(data []byte) error {
	*o = Opt[T]{Set: true}
	return json.Unmarshal(data, &o.Value)
}

func (Opt[T]) presence() {}

// OptNull is a value that may be absent or null. The zero OptNull is absent.
type OptNull[T any] struct {
	Value T
	Set   bool
	Null  bool
}

// NotNull returns an OptNull that holds value.
func NotNull[T any](value T) OptNull[T] { return OptNull[T]{Value: value, Set: true} }

// Null returns an OptNull that is sent as null.
func Null[T any]() OptNull[T] { return OptNull[T]{Set: true, Null: true} }

// Get returns the value, and whether it is neither absent nor null.
func (o OptNull[T]) Get() (T, bool) { return o.Value, o.Set && !o.Null }

// Or returns the value, or fallback if it is absent or null.
func (o OptNull[T]) Or(fallback T) T {
	if o.Set && !o.Null {
		return o.Value
	}
	return fallback
}

// IsZero reports whether the value is absent, as the omitzero option of encoding/json asks.
func (o OptNull[T]) IsZero() bool { return !o.Set }

// MarshalJSON writes the value or null.
func (o OptNull[T]) MarshalJSON() ([]byte, error) { return marshalIf(o.Set && !o.Null, &o.Value) }

// UnmarshalJSON sets the value, or null.
func (o *OptNull[T]) UnmarshalJSON(data []byte) error {
	*o = OptNull[T]{Set: true, Null: string(data) == "null"}
	return json.Unmarshal(data, &o.Value)
}

func (OptNull[T]) presence() {}

func marshalIf(hasValue bool, value any) ([]byte, error) {
	if !hasValue {
		value = nil
	}
	return json.Marshal(value)
}

// Ptr returns a pointer to a copy of value, for a nullable field or a union's variant.
func Ptr[T any](value T) *T { return &value }

// Date is a day, with no time and no zone.
type Date struct {
	Year  int
	Month time.Month
	Day   int
}

// DateOf returns the day that t falls on in its own zone.
func DateOf(t time.Time) Date {
	year, month, day := t.Date()
	return Date{year, month, day}
}

// In returns the start of the day in a zone.
func (d Date) In(zone *time.Location) time.Time {
	return time.Date(d.Year, d.Month, d.Day, 0, 0, 0, 0, zone)
}

// String spells the day like 2030-01-02.
func (d Date) String() string { return fmt.Sprintf("%04d-%02d-%02d", d.Year, d.Month, d.Day) }

// MarshalText refuses a day that the calendar does not have.
func (d Date) MarshalText() ([]byte, error) {
	_, err := time.Parse(time.DateOnly, d.String())
	return []byte(d.String()), err
}

// UnmarshalText reads a day like 2030-01-02.
func (d *Date) UnmarshalText(text []byte) error {
	t, err := time.Parse(time.DateOnly, string(text))
	*d = DateOf(t)
	return err
}

// File is an upload in a multipart form.
type File struct {
	// Content is streamed if it can seek, as a file can. Otherwise it is read into memory, so
	// that it can be sent again. The caller closes it.
	Content io.Reader
	// Name defaults to the name of the form's field.
	Name string
	// ContentType defaults to the one that the spec gives.
	ContentType string
}

// Const is the type of a blank field that stands for a member with one fixed value. The member is
// always sent, and another value fails to decode.
type Const struct{}

// Union marks a struct of which exactly one field is set.
type Union struct{}

// Tuple marks a struct that travels as an array of its fields.
type Tuple struct{}
