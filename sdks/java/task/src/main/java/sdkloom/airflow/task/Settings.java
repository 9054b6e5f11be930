// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow.task;

import java.util.Objects;

/** The parts of Airflow's config that the supervisor puts in the environment. */
final class Settings {
  private Settings() {}

  static String text(String name) {
    return Objects.toString(System.getenv("AIRFLOW__" + name), "");
  }

  static boolean isOn(String name) {
    return Boolean.parseBoolean(text(name));
  }
}
