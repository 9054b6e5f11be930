// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow.task;

/** The code of a task. */
@FunctionalInterface
public interface Handler {
  /**
   * A result other than null becomes the XCom {@code return_value}. An exception fails the try, and
   * Airflow retries the task if it may.
   */
  Object run(Task task) throws Exception;
}
