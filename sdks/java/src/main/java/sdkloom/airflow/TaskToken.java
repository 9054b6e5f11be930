// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.net.http.HttpHeaders;
import java.util.Base64;
import java.util.Objects;
import sdkloom.airflow.execution.ExecutionClient;
import sdkloom.airflow.runtime.ClientBuilder;
import sdkloom.airflow.runtime.Codecs;
import sdkloom.airflow.runtime.DecodeException;

/** A task's token, which any reply of the Execution API may replace. It is thread-safe. */
public final class TaskToken {
  private String value;
  // The first token comes from the scheduler's clock, so it is never compared with the server's.
  private double issuedAt = Double.NEGATIVE_INFINITY;

  /** Takes the {@code token} of the job's command. */
  public TaskToken(String first) {
    value = Objects.requireNonNull(first);
  }

  /** The builder of an Execution client that sends this token and keeps it fresh. */
  public ClientBuilder<ExecutionClient> client() {
    return ExecutionClient.builder()
        .token(attempt -> current())
        .onResponse((response, attempt) -> observe(response.headers()));
  }

  public synchronized String current() {
    return value;
  }

  /** Takes the token that a reply offers. A late reply cannot bring an older one back. */
  public synchronized void observe(HttpHeaders reply) {
    String offered = reply.firstValue("Refreshed-API-Token").orElse("");
    if (offered.isEmpty()) {
      return;
    }
    double offeredAt = claims(offered).path("iat").asDouble(issuedAt);
    if (offeredAt >= issuedAt) {
      value = offered;
      issuedAt = offeredAt;
    }
  }

  private static JsonNode claims(String token) {
    String[] parts = token.split("\\.");
    try {
      return Codecs.JSON.decode(Base64.getUrlDecoder().decode(parts.length > 1 ? parts[1] : ""));
    } catch (IllegalArgumentException | DecodeException notAJwt) {
      return MissingNode.getInstance();
    }
  }
}
