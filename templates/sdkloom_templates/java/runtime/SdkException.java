package runtime;

/** The base of every error here. No message holds a credential, a URL or a body. */
public abstract class SdkException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  SdkException(String message, Throwable cause) {
    super(message, cause);
  }
}
