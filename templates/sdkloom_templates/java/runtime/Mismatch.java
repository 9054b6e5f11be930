package runtime;

import java.util.regex.Pattern;

/** A value that does not fit. It has no stack trace, since a union may try several variants. */
final class Mismatch extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]\\w*");

  private final transient Object step;
  private final Mismatch inner;

  Mismatch(String expected) {
    this("expected " + expected, null, null);
  }

  private Mismatch(String message, Object step, Mismatch inner) {
    super(message, null, false, false);
    this.step = step;
    this.inner = inner;
  }

  /** The same mismatch, seen from the array or object that holds it at this index or name. */
  Mismatch at(Object step) {
    return new Mismatch(getMessage(), step, this);
  }

  String path() {
    var path = new StringBuilder();
    for (Mismatch level = this; level.inner != null; level = level.inner) {
      boolean isPlain = level.step instanceof String name && PLAIN_NAME.matcher(name).matches();
      path.append(isPlain ? "." + level.step : "[" + Json.of(level.step) + "]");
    }
    return path.toString();
  }
}
