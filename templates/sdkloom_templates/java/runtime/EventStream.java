package runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Server-sent events, read once as they arrive. A {@code [DONE]} event ends them, and an unfinished
 * last one is dropped. Close the stream to leave early, from any thread.
 */
public final class EventStream<T> implements Iterable<ServerEvent<T>>, AutoCloseable {
  private final String operation;
  private final InputStream body;
  private final BufferedReader lines;
  private final Function<String, T> decode;
  private final Iterator<ServerEvent<T>> events =
      new Lookahead<>() {
        @Override
        Iterator<ServerEvent<T>> fetchMore() {
          ServerEvent<T> event = null;
          try {
            event = readEvent();
          } finally {
            if (event == null) {
              close();
            }
          }
          return event == null ? null : List.of(event).iterator();
        }
      };
  private String id = "";
  private boolean hasStarted;
  private volatile boolean isClosed;

  EventStream(String operation, InputStream body, Function<String, T> decode) {
    this.operation = operation;
    this.body = body;
    this.lines = new BufferedReader(new InputStreamReader(body, UTF_8));
    this.decode = decode;
  }

  @Override
  public Iterator<ServerEvent<T>> iterator() {
    return events;
  }

  public Stream<ServerEvent<T>> stream() {
    return StreamSupport.stream(spliterator(), false).onClose(this::close);
  }

  @Override
  public void close() {
    isClosed = true;
    try {
      body.close();
    } catch (IOException cause) {
      throw new TransportException(operation, false, cause);
    }
  }

  private ServerEvent<T> readEvent() {
    String event = "";
    var data = new ArrayList<String>();
    for (String line; (line = readLine()) != null; ) {
      if (line.isEmpty() && !data.isEmpty()) {
        String text = String.join("\n", data);
        return text.equals("[DONE]")
            ? null
            : new ServerEvent<>(event.isEmpty() ? "message" : event, id, decode.apply(text));
      }
      String[] field = line.split(":", 2);
      String value = field.length == 1 ? "" : field[1].substring(field[1].startsWith(" ") ? 1 : 0);
      switch (field[0]) {
        case "data" -> data.add(value);
        case "event" -> event = value;
        case "id" -> id = value;
        default -> event = line.isEmpty() ? "" : event;
      }
    }
    return null;
  }

  private String readLine() {
    try {
      String line = lines.readLine();
      boolean hasByteOrderMark = !hasStarted && line != null && line.startsWith("\uFEFF");
      hasStarted = true;
      return hasByteOrderMark ? line.substring(1) : line;
    } catch (IOException cause) {
      if (isClosed) {
        return null;
      }
      throw new TransportException(operation, false, cause);
    }
  }
}
