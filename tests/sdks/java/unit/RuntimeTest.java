// SPDX-License-Identifier: Apache-2.0

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.http.HttpClient;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import sdkloom.airflow.execution.ConnectionResponse;
import sdkloom.airflow.execution.DagRunState;
import sdkloom.airflow.execution.ExecutionClient;
import sdkloom.airflow.execution.TIHeartbeatInfo;
import sdkloom.airflow.execution.TISuccessStatePayload;
import sdkloom.airflow.execution.TiUpdateStateBody;
import sdkloom.airflow.execution.TriggerDAGRunPayload;
import sdkloom.airflow.runtime.ArgumentException;
import sdkloom.airflow.runtime.Codecs;
import sdkloom.airflow.runtime.DecodeException;
import sdkloom.airflow.runtime.Json;

/** What Java has that the shared vectors cannot see. */
class RuntimeTest {
  record Holder(TiUpdateStateBody body, DagRunState state) {}

  @Test
  void aBuilderKeepsAbsentAndNullApart() {
    var withNull = TriggerDAGRunPayload.builder().note(null).conf(Map.of()).conf(null).build();
    assertEquals("{\"note\":null}", TriggerDAGRunPayload.CODEC.encode(withNull));
    assertTrue(withNull.note().isNull());
    assertNotEquals(TriggerDAGRunPayload.builder().build(), withNull);
    assertEquals(withNull, TriggerDAGRunPayload.CODEC.decode("{\"note\": null}"));
  }

  @Test
  void aBuilderNamesWhatIsMissing() {
    var error = assertThrows(ArgumentException.class, () -> TIHeartbeatInfo.builder().build());
    assertEquals("TIHeartbeatInfo needs hostname, pid", error.getMessage());
    assertThrows(
        ArgumentException.class,
        () -> TIHeartbeatInfo.builder().additionalProperty("pid", Json.of(1)));
  }

  @Test
  void aCopyKeepsUnknownMembersAndSharesNoMap() {
    var conf = new HashMap<>(Map.of("a", Json.of(1)));
    var copy = TriggerDAGRunPayload.CODEC.decode("{\"new\":1.10}").toBuilder().conf(conf).build();
    conf.clear();
    assertEquals("{\"conf\":{\"a\":1},\"new\":1.10}", TriggerDAGRunPayload.CODEC.encode(copy));
  }

  @Test
  void whatJsonCannotHoldIsRefusedWithItsPath() {
    var run =
        TriggerDAGRunPayload.builder().conf(Map.of("a b", Json.of(List.of(Double.NaN)))).build();
    var error = assertThrows(ArgumentException.class, () -> TriggerDAGRunPayload.CODEC.encode(run));
    assertEquals("$.conf[\"a b\"]: expected a finite number", error.getMessage());
  }

  @Test
  void hostileJsonIsADecodeError() {
    for (String json : List.of("", "1 2", "1e999999999", "9223372036854775808")) {
      assertThrows(DecodeException.class, () -> Codecs.LONG.decode(json));
    }
    assertThrows(DecodeException.class, () -> Json.parse("[".repeat(100_000)));
  }

  @Test
  void anEnumKnowsItsConstants() {
    assertTrue(DagRunState.CODEC.decode("\"queued\"").isKnown());
    assertFalse(DagRunState.CODEC.decode("\"paused\"").isKnown());
  }

  @Test
  void printingShowsNoCredential() {
    var connection =
        ConnectionResponse.builder().connId("db").connType("x").password("s3cret").build();
    var builder = ExecutionClient.builder().baseUrl("http://127.0.0.1:1").token("s3cret");
    assertTrue(connection.toString().contains("connId=db"));
    assertFalse((connection + " " + builder + " " + builder.build()).contains("s3cret"));
    var error =
        assertThrows(
            ArgumentException.class, () -> builder.baseUrl("http://a:s3cret@127.0.0.1").build());
    assertFalse(error.toString().contains("s3cret"));
  }

  @Test
  void anHttpClientThatFollowsRedirectsIsRefused() {
    var following = HttpClient.newBuilder().followRedirects(HttpClient.Redirect.NORMAL).build();
    assertThrows(ArgumentException.class, () -> ExecutionClient.builder().httpClient(following));
  }

  @Test
  void theModuleLetsAnyMapperCarryModels() throws IOException {
    var end = OffsetDateTime.parse("2030-01-02T03:04Z");
    var holder =
        new Holder(TISuccessStatePayload.builder().endDate(end).build(), DagRunState.FAILED);
    ObjectMapper mapper = new ObjectMapper().registerModule(Json.module());
    String json = mapper.writeValueAsString(holder);
    assertEquals(
        "{\"body\":{\"state\":\"success\",\"end_date\":\"2030-01-02T03:04:00Z\"},\"state\":\"failed\"}",
        json);
    assertEquals(holder, mapper.readValue(json, Holder.class));
  }

  @Test
  void rawCallsShareOneConnection() throws IOException {
    Set<Integer> ports = ConcurrentHashMap.newKeySet();
    try (var server =
        new FakeServer(
            exchange -> {
              ports.add(exchange.getRemoteAddress().getPort());
              exchange.getResponseHeaders().add("X-Trace", "t");
              FakeServer.reply(exchange, 200, "{\"state\":\"running\"}");
            })) {
      var runs = ExecutionClient.builder().baseUrl(server.url()).build().raw().dagRuns();
      for (int i = 0; i < 3; i++) {
        var response = runs.getState("dag", "run");
        assertEquals(DagRunState.RUNNING, response.value().state());
        assertEquals(Optional.of("t"), response.headers().firstValue("x-trace"));
        assertEquals("{\"state\":\"running\"}", new String(response.body(), UTF_8));
      }
    }
    assertEquals(1, ports.size());
  }
}
