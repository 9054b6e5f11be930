package runtime;

/** A value or a call was refused before anything was sent. */
public final class ArgumentException extends SdkException {
  private static final long serialVersionUID = 1L;

  ArgumentException(String message) {
    super(message, null);
  }
}
