// SPDX-License-Identifier: Apache-2.0

// Package task runs Go functions as Airflow tasks, under Airflow's ExecutableCoordinator.
//
// A program fills a [Bundle] with handlers for the stub tasks of Python Dags, or with Dags of its
// own, and calls [Bundle.Main]. Records of the default [slog.Logger] go to the task's log.
package task

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"sdkloom.example/airflow/core"
	"sdkloom.example/airflow/supervisor"
)

// A Bundle is all that one program offers to Airflow. The zero Bundle is empty.
type Bundle struct {
	// RequestTimeout limits the wait for each of the supervisor's replies. The default of five
	// minutes leaves it time for its own retries.
	RequestTimeout time.Duration

	handlers map[handlerKey]Handler
	dags     []*Dag
	faults   []error
}

type handlerKey struct{ dagID, taskID string }

// Handle serves the stub task of that id in one Dag. With an empty dagID, it serves the task in
// any Dag that the bundle is packed for.
func (b *Bundle) Handle(dagID, taskID string, handler Handler) {
	key := handlerKey{dagID, taskID}
	if b.handlers == nil {
		b.handlers = map[handlerKey]Handler{}
	}
	if b.handlers[key] != nil {
		b.faults = append(b.faults, fmt.Errorf("the task %q has two handlers", taskID))
	}
	b.handlers[key] = handler
}

// Main does what the command line asks, and exits. Airflow passes --comm and --logs to run a task
// or to read the Dags. `sdkloom airflow pack` passes --airflow-metadata.
func (b *Bundle) Main() {
	flags := flag.NewFlagSet(filepath.Base(os.Args[0]), flag.ExitOnError)
	commAddress := flags.String("comm", "", "the supervisor's `address` for requests")
	logsAddress := flags.String("logs", "", "the supervisor's `address` for log records")
	describe := flags.Bool("airflow-metadata", false, "check the bundle and print its metadata")
	_ = flags.Parse(os.Args[1:]) // It exits on an error.
	err := errors.New("this program is a bundle for Airflow to run: pack it with `sdkloom airflow pack`")
	if *describe {
		err = b.describe(os.Stdout)
	} else if *commAddress != "" && *logsAddress != "" {
		err = b.connect(*commAddress, *logsAddress)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func (b *Bundle) describe(out io.Writer) error {
	if _, err := b.serialise("", ""); err != nil {
		return err
	}
	dags := map[string]struct{}{}
	for key := range b.handlers {
		dags[key.dagID] = struct{}{}
	}
	for _, d := range b.dags {
		dags[d.id] = struct{}{}
	}
	delete(dags, "")
	sdk := map[string]string{"language": "go", "version": core.Version, "supervisor_schema_version": supervisor.APIVersion}
	return json.NewEncoder(out).Encode(map[string]any{"sdk": sdk, "dags": dags})
}

func (b *Bundle) connect(commAddress, logsAddress string) error {
	conn, err := net.Dial("tcp", commAddress)
	if err != nil {
		return err
	}
	defer conn.Close()
	logs, err := net.Dial("tcp", logsAddress)
	if err != nil {
		return err
	}
	defer logs.Close()
	slog.SetDefault(slog.New(newLogHandler(logs)))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return b.serve(ctx, conn)
}

// serve answers the first message with exactly one last one.
func (b *Bundle) serve(ctx context.Context, conn net.Conn) error {
	c := &comm{conn: conn, timeout: cmp.Or(b.RequestTimeout, 5*time.Minute), waiting: map[int64]chan frame{}}
	abandon := context.AfterFunc(ctx, func() { conn.Close() })
	first, err := c.read()
	if abandon(); err != nil {
		return fmt.Errorf("no message from the supervisor: %w", err)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		c.deliver()
		cancel(errDisconnected)
	}()
	if kind, _, _ := unpack(first.body); kind == "DagFileParseRequest" {
		var request supervisor.DagFileParseRequest
		if err := first.decode(&request); err != nil {
			return named(request, err)
		}
		return c.finish(b.parse(request))
	}
	var start supervisor.StartupDetails
	if err = named(supervisor.StartupDetails{}, first.decode(&start)); err == nil {
		t := &Task{Instance: start.Ti, DagRun: start.TiContext.DagRun, context: start.TiContext, comm: c}
		err = b.run(ctx, t)
	}
	return c.finish(outcomeOf(err, start.TiContext.ShouldRetry.Value))
}

func (b *Bundle) run(ctx context.Context, t *Task) error {
	dagID, taskID := t.Instance.DagID, t.Instance.TaskID
	if node := b.find(dagID, taskID); node != nil {
		if seconds, isSet := node.options.ExecutionTimeout.Get(); isSet {
			limit := time.Duration(seconds * float64(time.Second))
			limited, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("the task ran for over %v", limit))
			defer cancel()
			ctx = limited
		}
		return t.run(ctx, node.handler)
	}
	for _, key := range []handlerKey{{dagID, taskID}, {"", taskID}} {
		if handler := b.handlers[key]; handler != nil {
			return t.run(ctx, handler)
		}
	}
	return fmt.Errorf("this bundle has no handler for the task %q of the Dag %q", taskID, dagID)
}

// parse gives the Dags that are sound, and an import error for the others.
func (b *Bundle) parse(request supervisor.DagFileParseRequest) supervisor.DagFileParsingResult {
	relative, err := filepath.Rel(request.BundlePath, request.File)
	if err != nil {
		relative = request.File
	}
	result := supervisor.DagFileParsingResult{Fileloc: request.File}
	if result.SerializedDags, err = b.serialise(request.File, relative); err != nil {
		result.ImportErrors = core.NotNull(map[string]string{relative: err.Error()})
	}
	return result
}
