package runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Puts the client's credentials where an operation wants them. */
final class Credentials {
  private final Map<String, Service.Scheme> schemes;
  private final Function<Attempt, String> token;
  private final OAuthTokens oauth;
  private final String basic;
  private final Map<String, String> apiKeys;

  Credentials(
      Map<String, Service.Scheme> schemes,
      Function<Attempt, String> token,
      OAuthTokens oauth,
      String basic,
      Map<String, String> apiKeys) {
    this.schemes = schemes;
    this.token = oauth == null ? token : attempt -> oauth.current();
    this.oauth = oauth;
    this.basic = basic;
    this.apiKeys = apiKeys;
  }

  static String basic(String username, String password) {
    return Base64.getEncoder().encodeToString((username + ":" + password).getBytes(UTF_8));
  }

  /** A copy of the request, with the first alternative that the client has every credential for. */
  Request apply(Request request, List<List<String>> alternatives, Attempt attempt) {
    Request signed = request.copy();
    for (List<String> names : alternatives) {
      if (names.stream().allMatch(this::has)) {
        names.forEach(name -> put(signed, schemes.get(name), secret(name, attempt)));
        break;
      }
    }
    return signed;
  }

  /** After a 401: forgets the OAuth2 token that was sent, and says whether there was one. */
  boolean forget(Request sent) {
    String header = sent.headers.get("authorization");
    if (oauth == null || header == null) {
      return false;
    }
    oauth.forget(header.replaceFirst("^Bearer ", ""));
    return true;
  }

  private boolean has(String name) {
    return switch (schemes.get(name).credential()) {
      case "token" -> token != null;
      case "basic" -> basic != null;
      default -> apiKeys.containsKey(name);
    };
  }

  private String secret(String name, Attempt attempt) {
    return switch (schemes.get(name).credential()) {
      case "token" -> Objects.requireNonNull(token.apply(attempt), "the provider gave no token");
      case "basic" -> basic;
      default -> apiKeys.get(name);
    };
  }

  private static void put(Request request, Service.Scheme scheme, String secret) {
    String name = scheme.wireName();
    String value = scheme.prefix() + secret;
    switch (scheme.place()) {
      case "header" -> Request.setHeader(request.headers, name, value);
      case "query" -> request.query.add(Escapes.strictly(name) + "=" + Escapes.strictly(value));
      default -> request.cookies.add(name + "=" + Escapes.forCookie(value));
    }
  }
}
