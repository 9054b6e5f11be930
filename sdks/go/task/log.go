// SPDX-License-Identifier: Apache-2.0

package task

import (
	"context"
	"io"
	"log/slog"
	"os"
	"slices"
	"strings"
)

const levelCritical = slog.LevelError + 4

// Python's levels. A record gets the highest that it reaches.
var levels = []struct {
	name  string
	level slog.Level
}{
	{"critical", levelCritical},
	{"error", slog.LevelError},
	{"warning", slog.LevelWarn},
	{"info", slog.LevelInfo},
	{"debug", slog.LevelDebug},
}

// The supervisor passes a record's fields on as keyword arguments, where these would clash and
// could stop it. A field of such a name gains an underscore.
var reservedFields = []string{"event", "level", "method_name", "msg", "self", "target", "time", "timestamp"}

// newLogHandler writes a line of JSON for each record. The supervisor leaves filtering to us.
func newLogHandler(out io.Writer) slog.Handler {
	options := &slog.HandlerOptions{ReplaceAttr: respell}
	wanted := strings.ToLower(os.Getenv("AIRFLOW__LOGGING__LOGGING_LEVEL"))
	for _, known := range levels {
		if wanted == known.name || wanted+"ing" == known.name {
			options.Level = known.level
		}
	}
	return fieldGuard{slog.NewJSONHandler(out, options)}
}

// respell gives slog's own fields the names and values that Airflow reads.
func respell(groups []string, a slog.Attr) slog.Attr {
	switch {
	case len(groups) > 0:
	case a.Key == slog.MessageKey:
		a.Key = "event"
	case a.Key == slog.TimeKey:
		return slog.Time("timestamp", a.Value.Time().UTC())
	case a.Key == slog.LevelKey:
		for _, known := range levels {
			if a.Value.Any().(slog.Level) >= known.level {
				return slog.String(a.Key, known.name)
			}
		}
	}
	return a
}

type fieldGuard struct{ slog.Handler }

func (g fieldGuard) Handle(ctx context.Context, record slog.Record) error {
	safe := slog.NewRecord(record.Time, record.Level, record.Message, record.PC)
	for a := range record.Attrs {
		safe.AddAttrs(guarded([]slog.Attr{a})...)
	}
	return g.Handler.Handle(ctx, safe)
}

func (g fieldGuard) WithAttrs(attrs []slog.Attr) slog.Handler {
	return fieldGuard{g.Handler.WithAttrs(guarded(attrs))}
}

// WithGroup needs no further guard, since only the top level can clash.
func (g fieldGuard) WithGroup(name string) slog.Handler {
	return g.Handler.WithGroup(unreserved(name))
}

func guarded(attrs []slog.Attr) (safe []slog.Attr) {
	for _, a := range attrs {
		if value := a.Value.Resolve(); a.Key == "" && value.Kind() == slog.KindGroup {
			safe = append(safe, guarded(value.Group())...)
		} else {
			safe = append(safe, slog.Attr{Key: unreserved(a.Key), Value: value})
		}
	}
	return safe
}

func unreserved(key string) string {
	if slices.Contains(reservedFields, key) {
		return key + "_"
	}
	return key
}
