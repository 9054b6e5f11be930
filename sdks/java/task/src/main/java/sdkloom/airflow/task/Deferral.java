// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow.task;

import sdkloom.airflow.supervisor.DeferTask;

/**
 * Ends this process's part of a try. An Error, so that a handler's catch of Exception lets it by.
 */
final class Deferral extends Error {
  private static final long serialVersionUID = 1L;

  final transient DeferTask message;

  Deferral(DeferTask message) {
    super("the task is deferred", null, false, false);
    this.message = message;
  }
}
