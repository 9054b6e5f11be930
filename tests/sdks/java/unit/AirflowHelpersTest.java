// SPDX-License-Identifier: Apache-2.0

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.http.HttpHeaders;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import sdkloom.airflow.ApiVersions;
import sdkloom.airflow.EdgeToken;
import sdkloom.airflow.TaskToken;
import sdkloom.airflow.execution.ApiVersion;
import sdkloom.airflow.execution.ExecutionClient;
import sdkloom.airflow.runtime.ApiException;
import sdkloom.airflow.runtime.Attempt;
import sdkloom.airflow.runtime.Codecs;

class AirflowHelpersTest {
  private static final String VARIABLE = "{\"key\": \"k\", \"value\": \"v\"}";

  private static Attempt attempt(String path) {
    return new Attempt("operation", "POST", path);
  }

  private static JsonNode part(String token, int index) {
    return Codecs.JSON.decode(Base64.getUrlDecoder().decode(token.split("\\.")[index]));
  }

  private static String issuedAt(int second) {
    return "e30."
        + Base64.getUrlEncoder().encodeToString(("{\"iat\":" + second + "}").getBytes(UTF_8))
        + ".x";
  }

  private static HttpHeaders offering(String token) {
    return HttpHeaders.of(Map.of("refreshed-api-token", List.of(token)), (name, value) -> true);
  }

  @Test
  void anEdgeTokenSignsTheDecodedPath() throws GeneralSecurityException {
    String token =
        EdgeToken.signedWith("s3cret").apply(attempt("/a/edge_worker/v1/jobs/x%3A%2B+%C3%A9"));
    JsonNode claims = part(token, 1);
    assertEquals("HS512", part(token, 0).get("alg").asText());
    assertEquals("jobs/x:++\u00e9", claims.get("method").asText());
    assertEquals("api", claims.get("aud").asText());
    assertEquals(claims.get("nbf").asLong() + 60, claims.get("exp").asLong());
    assertFalse(claims.has("iss"));

    Mac mac = Mac.getInstance("HmacSHA512");
    mac.init(new SecretKeySpec("s3cret".getBytes(UTF_8), "HmacSHA512"));
    int dot = token.lastIndexOf('.');
    assertArrayEquals(
        mac.doFinal(token.substring(0, dot).getBytes(UTF_8)),
        Base64.getUrlDecoder().decode(token.substring(dot + 1)));
  }

  @Test
  void anEdgeTokenTakesAnIssuerAndAnAudience() {
    var signer = EdgeToken.signedWith("s3cret").withIssuer("me").withAudience("you");
    JsonNode claims = part(signer.apply(attempt("/edge_worker/v1/health")), 1);
    assertEquals(
        List.of("me", "you"), List.of(claims.get("iss").asText(), claims.get("aud").asText()));
    assertFalse(signer.toString().contains("s3cret"));
  }

  @Test
  void anEdgeTokenNeedsASecretAndAWorkersRoute() {
    assertThrows(IllegalArgumentException.class, () -> EdgeToken.signedWith(""));
    var signer = EdgeToken.signedWith("s3cret");
    assertThrows(
        IllegalArgumentException.class, () -> signer.apply(attempt("/edge_worker/ui/jobs")));
  }

  @Test
  void anErrorReplySwapsTheToken() throws IOException {
    List<String> sent = Collections.synchronizedList(new ArrayList<>());
    try (var server =
        new FakeServer(
            exchange -> {
              sent.add(exchange.getRequestHeaders().getFirst("Authorization"));
              exchange.getResponseHeaders().add("Refreshed-API-Token", "second");
              FakeServer.reply(exchange, sent.size() == 1 ? 404 : 200, VARIABLE);
            })) {
      var variables = new TaskToken("first").client().baseUrl(server.url()).build().variables();
      assertThrows(ApiException.class, () -> variables.get("k"));
      variables.get("k");
    }
    assertEquals(List.of("Bearer first", "Bearer second"), sent);
  }

  @Test
  void theNewestTokenWinsInAnyOrder() {
    var token = new TaskToken(issuedAt(9999));
    IntStream.range(0, 1000)
        .parallel()
        .forEach(i -> token.observe(offering(issuedAt(i * 7 % 1000))));
    assertEquals(issuedAt(999), token.current());
  }

  @Test
  void anOlderVersionIsToldFromTheOneAskedFor() throws IOException {
    var seen = new ArrayList<Optional<String>>();
    try (var server =
        new FakeServer(
            exchange -> {
              exchange.getResponseHeaders().add("Airflow-API-Version", ApiVersion.VALUE);
              FakeServer.reply(exchange, 200, VARIABLE);
            })) {
      ExecutionClient client =
          ExecutionClient.builder()
              .baseUrl(server.url())
              .onResponse((response, attempt) -> seen.add(ApiVersions.olderThanAsked(response)))
              .build();
      client.withOptions(o -> o.header("Airflow-API-Version", "2099-01-01")).variables().get("k");
      client.variables().get("k");
    }
    assertEquals(List.of(Optional.of(ApiVersion.VALUE), Optional.empty()), seen);
  }
}
