package runtime;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** A call in its wire form. Header names are in lower case, and pairs are escaped. */
final class Request {
  static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]+)\\}");

  final String method;
  final String url;
  final List<String> query = new ArrayList<>();
  final List<String> cookies = new ArrayList<>();
  final Map<String, String> headers = new LinkedHashMap<>();
  BodyPublisher body = BodyPublishers.noBody();

  Request(String method, String url) {
    this.method = method;
    this.url = url;
  }

  Request copy() {
    var copy = new Request(method, url);
    copy.query.addAll(query);
    copy.cookies.addAll(cookies);
    copy.headers.putAll(headers);
    copy.body = body;
    return copy;
  }

  void setBody(BodyPublisher content, String mediaType) {
    body = content;
    headers.put("content-type", mediaType);
  }

  void setForm(List<String> pairs) {
    setBody(BodyPublishers.ofString(String.join("&", pairs)), "application/x-www-form-urlencoded");
  }

  String path() {
    int start = url.indexOf('/', "https://".length());
    return start < 0 ? "/" : url.substring(start);
  }

  URI uri() {
    URI uri = parse(query.isEmpty() ? url : url + "?" + String.join("&", query));
    if (!isHttp(uri)) {
      throw new ArgumentException("the call has no valid http or https URL");
    }
    return uri;
  }

  Map<String, String> headersWithCookies() {
    var all = new LinkedHashMap<>(headers);
    cookies.forEach(cookie -> all.merge("cookie", cookie, (first, next) -> first + "; " + next));
    all.remove("content-length"); // HttpClient sets it, and refuses to be told.
    return all;
  }

  static void setHeader(Map<String, String> headers, String name, String value) {
    headers.put(name.toLowerCase(Locale.ROOT), headerValue(name, value));
  }

  /** Checked here because the error from HttpClient would quote the value. */
  static String headerValue(String name, String value) {
    for (int index = 0; index < value.length(); index++) {
      char c = value.charAt(index);
      if ((c < ' ' || c > '~') && c != '\t') {
        throw new ArgumentException(name + ": a header must be printable ASCII");
      }
    }
    return value;
  }

  /** Null for text that is no URI, since the exception would quote it. */
  static URI parse(String text) {
    try {
      return new URI(text);
    } catch (URISyntaxException quotingTheUrl) {
      return null;
    }
  }

  static boolean isHttp(URI uri) {
    return uri != null
        && uri.getHost() != null
        && ("http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme()));
  }
}
