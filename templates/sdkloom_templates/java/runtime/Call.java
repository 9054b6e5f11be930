package runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.InputStream;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a generated method says of one call. A method named for the kind of result then makes it.
 */
public final class Call {
  // Servers and proxies resolve these even when they are escaped.
  private static final Pattern DOT_SEGMENT = Pattern.compile("/\\.\\.?(/|\\?|$)");

  final String id;
  final List<List<String>> security = new ArrayList<>();
  final Map<String, Codec<?>> errors = new HashMap<>();
  boolean isIdempotent;

  private final Transport transport;
  private final String method;
  private final String path;
  private final List<Parameter> parameters = new ArrayList<>();
  private final Map<Integer, Codec<?>> variants = new HashMap<>();
  private String server;
  private String accept = "application/json";
  private Consumer<Request> body = request -> {};

  Call(Transport transport, String id, String method, String path) {
    this.transport = transport;
    this.id = id;
    this.method = method;
    this.path = path;
  }

  public <T> Call path(String name, T value, Codec<T> codec) {
    parameters.add(new Parameter(Parameter.Place.PATH, name, codec.toTree(value, name)));
    return this;
  }

  /** A null value is left out, here and in headers, cookies and forms. */
  public <T> Call query(String name, @Nullable T value, Codec<T> codec) {
    return add(Parameter.Place.QUERY, name, value, codec);
  }

  public <T> Call header(String name, @Nullable T value, Codec<T> codec) {
    return add(Parameter.Place.HEADER, name, value, codec);
  }

  public <T> Call cookie(String name, @Nullable T value, Codec<T> codec) {
    return add(Parameter.Place.COOKIE, name, value, codec);
  }

  public <T> Call form(String name, @Nullable T value, Codec<T> codec) {
    return add(Parameter.Place.FORM, name, value, codec);
  }

  private <T> Call add(Parameter.Place place, String name, T value, Codec<T> codec) {
    parameters.add(new Parameter(place, name, value == null ? null : codec.toTree(value, name)));
    return this;
  }

  /** Of the parameter before it, like the next three. */
  public Call style(String style) {
    last().style = style;
    return this;
  }

  public Call explode(boolean explode) {
    last().explode = explode;
    return this;
  }

  public Call allowReserved() {
    last().allowReserved = true;
    return this;
  }

  public Call contentType(String contentType) {
    last().contentType = contentType;
    return this;
  }

  private Parameter last() {
    return parameters.get(parameters.size() - 1);
  }

  public <T> Call body(T value, Codec<T> codec) {
    return body(value, codec, "application/json");
  }

  public <T> Call body(T value, Codec<T> codec, String mediaType) {
    return body(Upload.of(codec.toBytes(value)), mediaType);
  }

  public Call body(String text, String mediaType) {
    return body(text == null ? null : Upload.of(text), mediaType);
  }

  public Call body(Upload upload, String mediaType) {
    if (upload == null) {
      throw new ArgumentException("body: expected a value");
    }
    body = request -> request.setBody(upload.content, mediaType);
    return this;
  }

  public Call urlencoded() {
    body =
        request ->
            request.setForm(given(Parameter.Place.FORM).flatMap(p -> p.pairs().stream()).toList());
    return this;
  }

  public Call multipart() {
    body = request -> Multipart.setBody(request, given(Parameter.Place.FORM).toList());
    return this;
  }

  public Call server(String server) {
    this.server = server;
    return this;
  }

  public Call accept(String mediaTypes) {
    this.accept = mediaTypes;
    return this;
  }

  /** One alternative: the schemes that together are enough. */
  public Call security(String... schemes) {
    security.add(List.of(schemes));
    return this;
  }

  public Call idempotent() {
    isIdempotent = true;
    return this;
  }

  /** The type of the body for each of these statuses, such as 404, 4XX or default. */
  public Call error(Codec<?> codec, String... statuses) {
    for (String status : statuses) {
      errors.put(status, codec);
    }
    return this;
  }

  /** The variant of the result's union that a status picks. */
  public Call variant(int status, Class<?> type) {
    variants.put(status, Codecs.of(type));
    return this;
  }

  public ApiResponse<Void> none() {
    return new ApiResponse<>(transport.perform(this, false), null);
  }

  public ApiResponse<String> text() {
    HttpResponse<Object> response = transport.perform(this, false);
    return new ApiResponse<>(response, new String((byte[]) response.body(), UTF_8));
  }

  public ApiResponse<InputStream> binary() {
    HttpResponse<Object> response = transport.perform(this, true);
    return new ApiResponse<>(response, (InputStream) response.body());
  }

  public <T> ApiResponse<T> json(Codec<T> codec) {
    HttpResponse<Object> response = transport.perform(this, false);
    return new ApiResponse<>(response, decode(response, codec));
  }

  /** For a reply that may be null or have no body. */
  public <T> ApiResponse<Optional<T>> optionalJson(Codec<T> codec) {
    HttpResponse<Object> response = transport.perform(this, false);
    boolean isEmpty = ((byte[]) response.body()).length == 0;
    return new ApiResponse<>(
        response, Optional.ofNullable(isEmpty ? null : decode(response, codec)));
  }

  public ApiResponse<EventStream<String>> events() {
    return events(text -> text);
  }

  public <T> ApiResponse<EventStream<T>> events(Codec<T> codec) {
    return events((String text) -> codec.decode(text));
  }

  private <T> ApiResponse<EventStream<T>> events(Function<String, T> decode) {
    HttpResponse<Object> response = transport.perform(this, true);
    var events = new EventStream<>(id, (InputStream) response.body(), decode);
    String mediaType = response.headers().firstValue("Content-Type").orElse("");
    if (response.statusCode() != 204 && !mediaType.matches("(?i)text/event-stream.*")) {
      events.close();
      throw new DecodeException("$", "the reply is not an event stream");
    }
    return new ApiResponse<>(response, events);
  }

  /** Starts to describe a walk over all pages, by the query parameter of this name. */
  public Paging paged(String style, String name, long first) {
    Parameter position =
        parameters.stream()
            .filter(p -> p.place == Parameter.Place.QUERY && p.name.equals(name))
            .findFirst()
            .orElseThrow();
    return new Paging(style, position.value, first, value -> fetchPage(position, value));
  }

  private synchronized JsonNode fetchPage(Parameter position, JsonNode value) {
    position.value = value;
    return optionalJson(Codecs.JSON).value().orElse(MissingNode.getInstance());
  }

  @SuppressWarnings("unchecked") // Each variant implements the union T.
  private <T> T decode(HttpResponse<Object> response, Codec<T> codec) {
    return (T) variants.getOrDefault(response.statusCode(), codec).decode((byte[]) response.body());
  }

  Request prepare(BaseUrl base, Map<String, String> headers) {
    String[] target = filledPath().split("\\?", 2);
    var request = new Request(method, base.forServer(server) + target[0]);
    if (target.length > 1) {
      request.query.add(target[1]);
    }
    request.headers.put("accept", accept);
    request.headers.putAll(headers);
    for (Parameter parameter : parameters) {
      if (parameter.value != null) {
        switch (parameter.place) {
          case QUERY -> request.query.addAll(parameter.pairs());
          case COOKIE -> request.cookies.addAll(parameter.pairs());
          case HEADER -> Request.setHeader(request.headers, parameter.name, parameter.headerText());
          default -> {}
        }
      }
    }
    body.accept(request);
    return request;
  }

  private Stream<Parameter> given(Parameter.Place place) {
    return parameters.stream().filter(p -> p.place == place && p.value != null);
  }

  private String filledPath() {
    String filled = path;
    for (Parameter parameter : parameters) {
      if (parameter.place == Parameter.Place.PATH) {
        filled = filled.replace("{" + parameter.name + "}", parameter.segment());
      }
    }
    if (DOT_SEGMENT.matcher(filled).find()) {
      throw new ArgumentException("a path parameter cannot be . or ..");
    }
    return filled;
  }
}
