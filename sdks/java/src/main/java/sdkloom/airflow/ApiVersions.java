// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow;

import java.net.http.HttpResponse;
import java.util.Optional;

/** Airflow answers a version that it does not know with the nearest older one, and no error. */
public final class ApiVersions {
  private static final String HEADER = "Airflow-API-Version";

  private ApiVersions() {}

  /** The version that the server answered with, if it is older than the one that was asked for. */
  public static Optional<String> olderThanAsked(HttpResponse<?> response) {
    String asked = response.request().headers().firstValue(HEADER).orElse("");
    return response.headers().firstValue(HEADER).filter(answered -> answered.compareTo(asked) < 0);
  }
}
