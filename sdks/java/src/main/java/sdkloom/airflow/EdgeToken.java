// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.function.Function;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import sdkloom.airflow.runtime.Attempt;
import sdkloom.airflow.runtime.Nullable;

/** The token provider of an Edge client. It signs a JWT that is good for one path only. */
public final class EdgeToken implements Function<Attempt, String> {
  private static final String WORKER_ROUTES = "/edge_worker/v1/";
  private static final String ALGORITHM = "HmacSHA512";
  private static final long LIFETIME_SECONDS = 60;

  private final SecretKeySpec key;
  private final String issuer;
  private final String audience;

  private EdgeToken(SecretKeySpec key, String issuer, String audience) {
    this.key = key;
    this.issuer = issuer;
    this.audience = audience;
  }

  /** Takes Airflow's {@code [api_auth] jwt_secret}. */
  public static EdgeToken signedWith(String secret) {
    if (secret == null || secret.isEmpty()) {
      throw new IllegalArgumentException("an Edge token needs a secret");
    }
    return new EdgeToken(new SecretKeySpec(secret.getBytes(UTF_8), ALGORITHM), null, "api");
  }

  /** Needed once {@code [api_auth] jwt_issuer} is set. */
  public EdgeToken withIssuer(@Nullable String issuer) {
    return new EdgeToken(key, issuer, audience);
  }

  /** It is {@code api} by default. */
  public EdgeToken withAudience(String audience) {
    return new EdgeToken(key, issuer, audience);
  }

  @Override
  public String apply(Attempt attempt) {
    int start = attempt.path().indexOf(WORKER_ROUTES);
    if (start < 0) {
      throw new IllegalArgumentException("only a worker's routes take a worker's token");
    }
    long now = Instant.now().getEpochSecond();
    ObjectNode claims = JsonNodeFactory.instance.objectNode();
    // Despite its name, this is the rest of the path as the server sees it after decoding.
    String path = URI.create(attempt.path().substring(start)).getPath();
    claims.put("method", path.substring(WORKER_ROUTES.length()));
    claims.put("aud", audience).put("iat", now).put("nbf", now).put("exp", now + LIFETIME_SECONDS);
    if (issuer != null && !issuer.isEmpty()) {
      claims.put("iss", issuer);
    }
    String signed =
        encode("{\"alg\":\"HS512\",\"typ\":\"JWT\"}".getBytes(UTF_8))
            + "."
            + encode(claims.toString().getBytes(UTF_8));
    return signed + "." + encode(signature(signed));
  }

  private byte[] signature(String text) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(key);
      return mac.doFinal(text.getBytes(UTF_8));
    } catch (GeneralSecurityException cause) {
      throw new IllegalStateException("this JVM cannot sign with " + ALGORITHM, cause);
    }
  }

  private static String encode(byte[] part) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(part);
  }
}
