package runtime;

import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;

/** The settings that can differ between the calls of one client. */
public final class CallOptions {
  final Map<String, String> headers = new LinkedHashMap<>();
  final List<BiConsumer<HttpResponse<?>, Attempt>> hooks = new ArrayList<>();
  Duration timeout = Duration.ofSeconds(30);
  int retries = 2;

  CallOptions() {}

  CallOptions copy() {
    var copy = new CallOptions().timeout(timeout).retries(retries);
    copy.headers.putAll(headers);
    copy.hooks.addAll(hooks);
    return copy;
  }

  public CallOptions header(String name, String value) {
    Request.setHeader(headers, name, value);
    return this;
  }

  /** For each attempt, 30 seconds by default. For a stream it ends when the headers arrive. */
  public CallOptions timeout(Duration timeout) {
    if (timeout.isNegative() || timeout.isZero()) {
      throw new ArgumentException("the timeout must be positive");
    }
    // Deadlines are in nanoseconds, which a longer time would overflow.
    this.timeout = Collections.min(List.of(timeout, Duration.ofDays(36_500)));
    return this;
  }

  /** Further attempts where a repeat is safe, 2 by default. */
  public CallOptions retries(int retries) {
    this.retries = retries;
    return this;
  }

  /** Adds a hook that sees the response to each attempt, errors included. */
  public CallOptions onResponse(BiConsumer<HttpResponse<?>, Attempt> hook) {
    hooks.add(Objects.requireNonNull(hook));
    return this;
  }
}
