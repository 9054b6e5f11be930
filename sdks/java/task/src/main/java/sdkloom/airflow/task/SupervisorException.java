// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow.task;

import java.util.Optional;
import sdkloom.airflow.supervisor.ErrorResponse;
import sdkloom.airflow.supervisor.ErrorType;

/** Airflow refused a request, or never answered it. */
public final class SupervisorException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient ErrorResponse response;

  SupervisorException(String request, String problem, Throwable cause) {
    super(request + ": " + problem, cause);
    this.response = null;
  }

  SupervisorException(String request, ErrorResponse response) {
    super(
        request
            + ": "
            + response.error().orElse(ErrorType.GENERIC_ERROR).value()
            + response.detail().toOptional().map(detail -> " " + detail).orElse(""));
    this.response = response;
  }

  /** Airflow's answer, if there was one. */
  public Optional<ErrorResponse> response() {
    return Optional.ofNullable(response);
  }

  boolean is(ErrorType type) {
    return response != null && type.equals(response.error().orElse(null));
  }
}
