package runtime;

import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The settings of a client. A client is immutable, and safe to share between threads. */
public final class ClientBuilder<C> {
  private final Service service;
  private final Function<Transport, C> constructor;
  private final CallOptions options = new CallOptions();
  private final Map<String, String> serverVariables = new HashMap<>();
  private final Map<String, String> apiKeys = new HashMap<>();
  private String baseUrl;
  private Function<Attempt, String> token;
  private String basic;
  private OAuthTokens.Client oauthClient;
  private String tokenUrl;
  private HttpClient http;

  ClientBuilder(Service service, Function<Transport, C> constructor) {
    this.service = service;
    this.constructor = constructor;
    this.tokenUrl = service.tokenUrl;
    options.headers.putAll(service.headers);
  }

  /** Takes the place of the spec's server. If that is only a path, it completes a bare origin. */
  public ClientBuilder<C> baseUrl(String baseUrl) {
    this.baseUrl = Objects.requireNonNull(baseUrl, "baseUrl");
    return this;
  }

  public ClientBuilder<C> serverVariable(String name, String value) {
    serverVariables.put(name, value);
    return this;
  }

  public ClientBuilder<C> token(String token) {
    Objects.requireNonNull(token, "token");
    return token(attempt -> token);
  }

  /** The provider is asked again for each attempt. */
  public ClientBuilder<C> token(Function<Attempt, String> provider) {
    this.token = provider;
    return this;
  }

  public ClientBuilder<C> basic(String username, String password) {
    this.basic = Credentials.basic(username, password);
    return this;
  }

  /** For the security scheme that the spec calls {@code scheme}. */
  public ClientBuilder<C> apiKey(String scheme, String key) {
    apiKeys.put(scheme, Objects.requireNonNull(key, "key"));
    return this;
  }

  /** OAuth2: the client fetches its own tokens, and renews them. */
  public ClientBuilder<C> clientCredentials(String id, String secret, String... scopes) {
    this.oauthClient = new OAuthTokens.Client(id, secret, List.of(scopes));
    return this;
  }

  /** Where {@link #clientCredentials} fetches tokens, if not at the spec's URL. */
  public ClientBuilder<C> tokenUrl(String tokenUrl) {
    this.tokenUrl = tokenUrl;
    return this;
  }

  /** For proxies, TLS settings and tests. It must leave redirects to this client. */
  public ClientBuilder<C> httpClient(HttpClient http) {
    if (http.followRedirects() != HttpClient.Redirect.NEVER) {
      throw new ArgumentException("an HttpClient that follows redirects could leak credentials");
    }
    this.http = http;
    return this;
  }

  /** See {@link CallOptions#header}. */
  public ClientBuilder<C> header(String name, String value) {
    options.header(name, value);
    return this;
  }

  /** See {@link CallOptions#timeout}. */
  public ClientBuilder<C> timeout(Duration timeout) {
    options.timeout(timeout);
    return this;
  }

  /** See {@link CallOptions#retries}. */
  public ClientBuilder<C> retries(int retries) {
    options.retries(retries);
    return this;
  }

  /** See {@link CallOptions#onResponse}. */
  public ClientBuilder<C> onResponse(BiConsumer<HttpResponse<?>, Attempt> hook) {
    options.onResponse(hook);
    return this;
  }

  public C build() {
    var base = BaseUrl.of(service, baseUrl, serverVariables);
    var sender = new Sender(http);
    OAuthTokens oauth = null;
    if (token == null && oauthClient != null) {
      if (tokenUrl == null) {
        throw new ArgumentException("clientCredentials needs a tokenUrl");
      }
      CallOptions unobserved = new CallOptions().timeout(options.timeout).retries(options.retries);
      var none = new Credentials(Map.of(), null, null, null, Map.of());
      oauth =
          new OAuthTokens(
              oauthClient, base.resolve(tokenUrl), new Transport(base, sender, none, unobserved));
    }
    var credentials = new Credentials(service.schemes, token, oauth, basic, Map.copyOf(apiKeys));
    return constructor.apply(new Transport(base, sender, credentials, options.copy()));
  }
}
