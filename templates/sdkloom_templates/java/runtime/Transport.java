package runtime;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes the calls that generated methods describe. Interrupting the thread cancels a call. */
public final class Transport {
  private static final long MAX_RETRY_AFTER_MS = 60_000;

  private final BaseUrl base;
  private final Sender sender;
  private final Credentials credentials;
  private final CallOptions options;

  Transport(BaseUrl base, Sender sender, Credentials credentials, CallOptions options) {
    this.base = base;
    this.sender = sender;
    this.credentials = credentials;
    this.options = options;
  }

  /** Starts to describe an API whose spec names this server. */
  public static Service service(String server) {
    return new Service(server);
  }

  public Call call(String id, String method, String path) {
    return new Call(this, id, method, path);
  }

  /** The same connections and credentials, with other options. */
  public Transport with(Consumer<CallOptions> changes) {
    CallOptions changed = options.copy();
    changes.accept(changed);
    return new Transport(base, sender, credentials, changed);
  }

  /** A 2xx response. Its body is an InputStream for a stream, and otherwise a byte array. */
  HttpResponse<Object> perform(Call call, boolean isStream) {
    return exchange(call, call.prepare(base, options.headers), isStream);
  }

  HttpResponse<Object> exchange(Call call, Request request, boolean isStream) {
    try {
      return attemptUntilDone(call, request, isStream);
    } catch (InterruptedException cause) {
      throw cancelled();
    }
  }

  static CancellationException cancelled() {
    Thread.currentThread().interrupt();
    return new CancellationException("the call was interrupted");
  }

  private HttpResponse<Object> attemptUntilDone(Call call, Request request, boolean isStream)
      throws InterruptedException {
    var attempt = new Attempt(call.id, request.method, request.path());
    boolean mayRenew = !call.security.isEmpty();
    for (int retried = 0; ; ) {
      Request signed = credentials.apply(request, call.security, attempt);
      SdkException failure;
      long delay = backoff(retried);
      try {
        HttpResponse<Object> response = sender.send(signed, options.timeout, isStream);
        options.hooks.forEach(hook -> hook.accept(response, attempt));
        int status = response.statusCode();
        if (status / 100 == 2) {
          return response;
        }
        if (status == 401 && mayRenew && credentials.forget(signed)) {
          mayRenew = false;
          continue;
        }
        failure = apiException(call, response);
        if (status != 408 && status != 429 && status < 500) {
          throw failure;
        }
        delay =
            response.headers().firstValue("retry-after").flatMap(Transport::asked).orElse(delay);
      } catch (IOException cause) {
        boolean timedOut =
            cause instanceof HttpTimeoutException || cause.getCause() instanceof TimeoutException;
        failure = new TransportException(call.id, timedOut, cause);
      }
      if (!call.isIdempotent || retried++ >= options.retries || delay > MAX_RETRY_AFTER_MS) {
        throw failure;
      }
      Thread.sleep(Math.max(delay, 0));
    }
  }

  private static long backoff(int retried) {
    return (long) ((500 << Math.min(retried, 4)) * ThreadLocalRandom.current().nextDouble(0.5, 1));
  }

  /** The milliseconds that a Retry-After header asks for. */
  private static Optional<Long> asked(String header) {
    if (header.matches("\\d+(\\.\\d+)?")) {
      return Optional.of((long) (Double.parseDouble(header) * 1000));
    }
    try {
      var date = ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME);
      return Optional.of(date.toInstant().toEpochMilli() - System.currentTimeMillis());
    } catch (DateTimeParseException neitherForm) {
      return Optional.empty();
    }
  }

  private static ApiException apiException(Call call, HttpResponse<Object> response) {
    int status = response.statusCode();
    Codec<?> declared =
        Stream.of(String.valueOf(status), status / 100 + "XX", "default")
            .map(call.errors::get)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    return new ApiException(
        call.id, status, response.headers(), (byte[]) response.body(), declared);
  }
}
