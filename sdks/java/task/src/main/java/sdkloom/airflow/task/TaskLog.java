// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.logging.ConsoleHandler;
import java.util.logging.ErrorManager;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import sdkloom.airflow.runtime.Codecs;

/** Sends the records of java.util.logging, which is behind System.Logger, to the task's log. */
final class TaskLog extends java.util.logging.Handler {
  private static final Map<String, Level> LEVELS =
      Map.of(
          "NOTSET", Level.ALL,
          "DEBUG", Level.FINE,
          "INFO", Level.INFO,
          "WARN", Level.WARNING,
          "WARNING", Level.WARNING,
          "ERROR", Level.SEVERE,
          "CRITICAL", Level.SEVERE);

  // The log manager forgets the level of a logger that nothing refers to.
  private final List<Logger> configured = new ArrayList<>();
  private final OutputStream out;

  private TaskLog(OutputStream out) {
    this.out = out;
    setFormatter(new SimpleFormatter());
  }

  /** The supervisor shows whatever it is sent, so Airflow's levels are applied here. */
  static void install(Socket socket) throws IOException {
    var log = new TaskLog(socket.getOutputStream());
    Logger root = Logger.getLogger("");
    Arrays.stream(root.getHandlers())
        .filter(ConsoleHandler.class::isInstance)
        .forEach(root::removeHandler);
    root.addHandler(log);
    log.configure("", Settings.text("LOGGING__LOGGING_LEVEL"));
    for (String entry : Settings.text("LOGGING__NAMESPACE_LEVELS").split("[\\s,]+")) {
      String[] nameAndLevel = entry.split("=", 2);
      if (nameAndLevel.length == 2) {
        log.configure(nameAndLevel[0], nameAndLevel[1]);
      }
    }
  }

  private void configure(String name, String level) {
    Logger logger = Logger.getLogger(name);
    logger.setLevel(LEVELS.getOrDefault(level.toUpperCase(Locale.ROOT), Level.INFO));
    configured.add(logger);
  }

  @Override
  public synchronized void publish(LogRecord record) {
    ObjectNode line =
        JsonNodeFactory.instance
            .objectNode()
            .put("timestamp", record.getInstant().truncatedTo(ChronoUnit.MICROS).toString())
            .put("level", nameOf(record.getLevel()))
            .put("logger", Objects.toString(record.getLoggerName(), ""))
            .put("event", String.valueOf(getFormatter().formatMessage(record)));
    if (record.getThrown() != null) {
      describe(record.getThrown(), line.putArray("exception"));
    }
    try {
      out.write((Codecs.JSON.encode(line) + "\n").getBytes(UTF_8));
    } catch (IOException cause) {
      reportError("cannot reach the task's log", cause, ErrorManager.WRITE_FAILURE);
    }
  }

  private static String nameOf(Level level) {
    if (level.intValue() >= Level.WARNING.intValue()) {
      return level.intValue() >= Level.SEVERE.intValue() ? "error" : "warning";
    }
    return level.intValue() >= Level.INFO.intValue() ? "info" : "debug";
  }

  /** In the shape of structlog's tracebacks, which Airflow's UI renders. */
  private static void describe(Throwable thrown, ArrayNode chain) {
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Throwable error = thrown; error != null && seen.add(error); error = error.getCause()) {
      ObjectNode entry =
          chain
              .addObject()
              .put("exc_type", error.getClass().getName())
              .put("exc_value", Objects.toString(error.getMessage(), ""))
              .put("is_cause", error != thrown);
      ArrayNode frames = entry.putArray("frames");
      StackTraceElement[] stack = error.getStackTrace();
      for (int depth = stack.length - 1; depth >= 0; depth--) {
        frames
            .addObject()
            .put("filename", String.valueOf(stack[depth].getFileName()))
            .put("lineno", stack[depth].getLineNumber())
            .put("name", stack[depth].getClassName() + "." + stack[depth].getMethodName());
      }
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
