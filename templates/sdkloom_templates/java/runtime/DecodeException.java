package runtime;

/** A value does not fit its schema. */
public final class DecodeException extends SdkException {
  private static final long serialVersionUID = 1L;

  private final String path;

  DecodeException(String path, String problem) {
    super(path + ": " + problem, null);
    this.path = path;
  }

  /** Where, such as {@code $.tasks[0].id}. */
  public String path() {
    return path;
  }
}
