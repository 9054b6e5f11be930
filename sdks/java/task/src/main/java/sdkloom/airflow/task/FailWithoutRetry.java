// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow.task;

/** Throw this from a handler to fail its task even though it has retries left. */
public final class FailWithoutRetry extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public FailWithoutRetry(String reason) {
    super(reason);
  }
}
