package runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.http.HttpHeaders;
import java.util.Optional;

/** The server answered outside 2xx. */
public final class ApiException extends SdkException {
  private static final long serialVersionUID = 1L;

  private final String operation;
  private final int status;
  private final String body;
  private final transient HttpHeaders headers;
  private final transient Object data;

  ApiException(String operation, int status, HttpHeaders headers, byte[] body, Codec<?> declared) {
    super(operation + ": HTTP " + status, null);
    this.operation = operation;
    this.status = status;
    this.headers = headers;
    this.body = new String(body, UTF_8);
    this.data = declared == null ? null : decodeIfItFits(declared, body);
  }

  private static Object decodeIfItFits(Codec<?> declared, byte[] body) {
    try {
      return declared.decode(body);
    } catch (DecodeException anotherShape) {
      return null;
    }
  }

  public String operation() {
    return operation;
  }

  public int status() {
    return status;
  }

  public HttpHeaders headers() {
    return headers;
  }

  public String body() {
    return body;
  }

  /** The body, if it fits the type that the spec gives this status and that is a {@code type}. */
  public <T> Optional<T> data(Class<T> type) {
    return Optional.ofNullable(data).filter(type::isInstance).map(type::cast);
  }
}
