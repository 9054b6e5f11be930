package runtime;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** What generated code says of a whole API. */
public final class Service {
  record Scheme(String credential, String place, String wireName, String prefix) {}

  final String server;
  final Map<String, String> variables = new HashMap<>();
  final Map<String, String> headers = new LinkedHashMap<>();
  final Map<String, Scheme> schemes = new HashMap<>();
  String tokenUrl;

  Service(String server) {
    this.server = server;
  }

  public Service variable(String name, String fallback) {
    variables.put(name, fallback);
    return this;
  }

  public Service header(String name, String value) {
    Request.setHeader(headers, name, value);
    return this;
  }

  public Service tokenUrl(String tokenUrl) {
    this.tokenUrl = tokenUrl;
    return this;
  }

  public Service scheme(
      String name, String credential, String place, String wireName, String prefix) {
    schemes.put(name, new Scheme(credential, place, wireName, prefix));
    return this;
  }

  public <C> ClientBuilder<C> builder(Function<Transport, C> constructor) {
    return new ClientBuilder<>(this, constructor);
  }
}
