package runtime;

import java.io.IOException;

/** No whole reply arrived. */
public final class TransportException extends SdkException {
  private static final long serialVersionUID = 1L;

  private final boolean timedOut;

  TransportException(String operation, boolean timedOut, IOException cause) {
    super(operation + (timedOut ? ": timed out" : ": the connection failed"), cause);
    this.timedOut = timedOut;
  }

  public boolean timedOut() {
    return timedOut;
  }
}
