package runtime;

import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;

/**
 * Where a client's calls go.
 *
 * @param url It has no trailing slash.
 * @param isGiven By the caller, in which case an operation's own server does not apply.
 */
record BaseUrl(String url, boolean isGiven) {
  static BaseUrl of(Service service, String given, Map<String, String> values) {
    var variables = new HashMap<>(service.variables);
    variables.putAll(values);
    String server =
        Request.PLACEHOLDER
            .matcher(service.server)
            .replaceAll(
                m -> Matcher.quoteReplacement(variables.getOrDefault(m.group(1), m.group())));
    URI url = Request.parse(given == null ? server : given);
    if (!Request.isHttp(url) || url.getRawUserInfo() != null || url.getRawQuery() != null) {
      throw new ArgumentException(
          "baseUrl must be an http or https URL with no credentials or query");
    }
    String origin = url.getScheme() + "://" + url.getRawAuthority();
    String path = withoutTrailingSlash(url.getRawPath());
    URI completion = Request.parse(server);
    if (path.isEmpty() && completion != null && !completion.isAbsolute()) {
      path = withoutTrailingSlash(URI.create(origin + "/").resolve(completion).getRawPath());
    }
    return new BaseUrl(origin + path, given != null);
  }

  /** The base for an operation, which may have a server of its own. */
  String forServer(String server) {
    return server == null || isGiven ? url : withoutTrailingSlash(resolve(server));
  }

  String resolve(String reference) {
    URI parsed = Request.parse(reference);
    if (parsed == null) {
      throw new ArgumentException("the token URL or the operation's server is not a URL");
    }
    return URI.create(url + "/").resolve(parsed).toString();
  }

  private static String withoutTrailingSlash(String url) {
    return url.replaceFirst("/+$", "");
  }
}
