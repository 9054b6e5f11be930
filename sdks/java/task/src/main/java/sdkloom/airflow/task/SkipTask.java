// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow.task;

/** Throw this from a handler to end its task as skipped. */
public final class SkipTask extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public SkipTask(String reason) {
    super(reason);
  }
}
