package runtime;

import java.net.http.HttpHeaders;
import java.net.http.HttpResponse;

/** A 2xx reply: what the plain method returns, and what came with it. */
public final class ApiResponse<T> {
  private final HttpResponse<?> response;
  private final T value;

  ApiResponse(HttpResponse<?> response, T value) {
    this.response = response;
    this.value = value;
  }

  public T value() {
    return value;
  }

  public int status() {
    return response.statusCode();
  }

  public HttpHeaders headers() {
    return response.headers();
  }

  /** The body as it arrived. It is empty for a stream, which {@link #value} reads. */
  public byte[] body() {
    return response.body() instanceof byte[] bytes ? bytes.clone() : new byte[0];
  }

  @Override
  public String toString() {
    return "ApiResponse[status=" + status() + "]";
  }
}
