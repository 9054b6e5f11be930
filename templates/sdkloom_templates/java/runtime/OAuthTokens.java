package runtime;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;

/** Fetches and renews tokens by OAuth2's client credentials grant. */
final class OAuthTokens {
  private static final double RENEWAL_MARGIN_SECONDS = 30;

  record Client(String id, String secret, List<String> scopes) {}

  private record Grant(String token, long receivedAt, double usableSeconds) {
    boolean isUsable() {
      return (System.nanoTime() - receivedAt) / 1e9 < usableSeconds;
    }
  }

  private final Request request;
  private final Transport transport;
  private final AtomicReference<Grant> grant = new AtomicReference<>();
  private final ReentrantLock fetching = new ReentrantLock();

  OAuthTokens(Client client, String url, Transport transport) {
    this.transport = transport;
    String basic =
        Credentials.basic(Escapes.strictly(client.id()), Escapes.strictly(client.secret()));
    var form = new ArrayList<>(List.of("grant_type=client_credentials"));
    if (!client.scopes().isEmpty()) {
      form.add("scope=" + Escapes.strictly(String.join(" ", client.scopes())));
    }
    request = new Request("POST", url);
    request.headers.put("accept", "application/json");
    request.headers.put("authorization", "Basic " + basic);
    request.setForm(form);
  }

  /** Concurrent calls share one request for a token. */
  String current() {
    try {
      fetching.lockInterruptibly();
    } catch (InterruptedException cause) {
      throw Transport.cancelled();
    }
    try {
      Grant known = grant.get();
      if (known == null || !known.isUsable()) {
        known = fetch();
        grant.set(known);
      }
      return known.token();
    } finally {
      fetching.unlock();
    }
  }

  void forget(String token) {
    grant.updateAndGet(known -> known != null && known.token().equals(token) ? null : known);
  }

  private Grant fetch() {
    Call call = transport.call("OAuth2 token", "POST", "").idempotent();
    JsonNode reply = Codecs.JSON.decode((byte[]) transport.exchange(call, request, false).body());
    String token = reply.path("access_token").textValue();
    if (token == null) {
      throw new DecodeException("$.access_token", "expected a string");
    }
    double seconds = reply.path("expires_in").asDouble(Double.POSITIVE_INFINITY);
    return new Grant(
        token, System.nanoTime(), Math.max(seconds - RENEWAL_MARGIN_SECONDS, seconds / 2));
  }
}
