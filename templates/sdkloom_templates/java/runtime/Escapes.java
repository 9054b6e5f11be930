package runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Percent-encoding. Each method keeps RFC 3986's unreserved characters, and some keep more. */
final class Escapes {
  private static final String HEX = "0123456789ABCDEF";

  private Escapes() {}

  static String strictly(String text) {
    return keeping("", text);
  }

  /** The characters # &amp; and + stay escaped, since they would change what the query means. */
  static String keepingReserved(String text) {
    return keeping(":/?@!$'()*,;=[]", text);
  }

  static String forCookie(String text) {
    return keeping("!#$%&'()*+/:<=>?@[]^`{|}", text);
  }

  private static String keeping(String kept, String text) {
    if (text.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
      throw new ArgumentException("a parameter holds half of a surrogate pair");
    }
    var escaped = new StringBuilder(text.length());
    for (byte b : text.getBytes(UTF_8)) {
      if (b > 0
          && (Character.isLetterOrDigit(b) || "-._~".indexOf(b) >= 0 || kept.indexOf(b) >= 0)) {
        escaped.append((char) b);
      } else {
        escaped.append('%').append(HEX.charAt(b >> 4 & 15)).append(HEX.charAt(b & 15));
      }
    }
    return escaped.toString();
  }
}
