package runtime;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodySubscribers;
import java.time.Duration;
import java.util.Map;
import java.util.Set;

/**
 * Makes one attempt, with its redirects. They are followed here, as HttpClient would carry API keys
 * and custom headers to another origin. A request with a body is never sent to one.
 */
final class Sender {
  private static final int MAX_REDIRECTS = 10;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

  /** Java 17 cannot close an HttpClient, so all clients share the threads of one. */
  private static final class Shared {
    static final HttpClient CLIENT =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  }

  private final HttpClient http;

  Sender(@Nullable HttpClient http) {
    this.http = http == null ? Shared.CLIENT : http;
  }

  HttpResponse<Object> send(Request request, Duration timeout, boolean isStream)
      throws IOException, InterruptedException {
    long deadline = System.nanoTime() + timeout.toNanos();
    BodyHandler<Object> handler =
        reply ->
            isStream && reply.statusCode() / 100 == 2
                ? BodySubscribers.mapping(BodySubscribers.ofInputStream(), stream -> stream)
                : new TimedBody(deadline);
    URI uri = request.uri();
    String method = request.method;
    Map<String, String> headers = request.headersWithCookies();
    BodyPublisher body = request.body;
    for (int hops = 0; ; hops++) {
      HttpResponse<Object> response =
          http.send(build(method, uri, headers, body, deadline), handler);
      int status = response.statusCode();
      URI next =
          REDIRECTS.contains(status) && hops < MAX_REDIRECTS ? location(uri, response) : null;
      if (!Request.isHttp(next)) {
        return response;
      }
      if (status == 303 && !method.equals("HEAD")) {
        method = "GET";
        body = BodyPublishers.noBody();
        headers.remove("content-type");
      }
      // After 301 or 302, browsers turn a write into a GET, which would look like success.
      boolean isRead = method.equals("GET") || method.equals("HEAD");
      boolean isForeign = !origin(next).equalsIgnoreCase(origin(uri));
      if (!isRead && (isForeign || status < 307)) {
        return response;
      }
      if (isForeign) {
        headers.keySet().retainAll(Set.of("accept"));
        body = BodyPublishers.noBody();
      }
      uri = next;
    }
  }

  private static HttpRequest build(
      String method, URI uri, Map<String, String> headers, BodyPublisher body, long deadline) {
    var builder = HttpRequest.newBuilder(uri).method(method, body);
    builder.timeout(Duration.ofNanos(Math.max(deadline - System.nanoTime(), 1)));
    if (uri.getScheme().equalsIgnoreCase("http")) {
      builder.version(HttpClient.Version.HTTP_1_1); // Some servers drop the body of an h2c upgrade.
    }
    headers.forEach(
        (name, value) -> {
          try {
            builder.header(name, value);
          } catch (IllegalArgumentException restricted) {
            throw new ArgumentException(name + ": HttpClient does not allow this header");
          }
        });
    return builder.build();
  }

  private static URI location(URI from, HttpResponse<?> response) {
    // URI.resolve drops the last segment of the path when it is given only a query.
    return response
        .headers()
        .firstValue("location")
        .filter(text -> !text.isEmpty())
        .map(text -> Request.parse(text.startsWith("?") ? from.getRawPath() + text : text))
        .map(from::resolve)
        .orElse(null);
  }

  private static String origin(URI uri) {
    int usualPort = uri.getScheme().equalsIgnoreCase("https") ? 443 : 80;
    return uri.getScheme()
        + "://"
        + uri.getHost()
        + ":"
        + (uri.getPort() < 0 ? usualPort : uri.getPort());
  }
}
