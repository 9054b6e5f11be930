// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow.task;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import sdkloom.airflow.runtime.Codec;
import sdkloom.airflow.supervisor.ErrorResponse;
import sdkloom.airflow.supervisor.ErrorType;

/** The connection to Airflow's supervisor. Any thread may ask, as replies are matched by id. */
final class Supervisor {
  private static final int FIRST_MESSAGE = 0;

  private final DataOutputStream out;
  private final Duration timeout;
  private final AtomicInteger lastId = new AtomicInteger(FIRST_MESSAGE);
  private final CompletableFuture<JsonNode> first = new CompletableFuture<>();
  private final Map<Integer, CompletableFuture<JsonNode>> waiting = new ConcurrentHashMap<>();
  private volatile Exception lost;

  Supervisor(Socket socket, Duration timeout) throws IOException {
    this.out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
    this.timeout = timeout;
    waiting.put(FIRST_MESSAGE, first);
    var in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    var reader = new Thread(() -> readReplies(in), "airflow-supervisor");
    reader.setDaemon(true);
    reader.start();
  }

  /** What the process was started for. */
  JsonNode firstMessage() {
    return await("start-up", first);
  }

  <Q, R> R ask(Codec<Q> codec, Q request, Codec<R> reply) {
    return reply.fromTree(send(codec.toTree(request)));
  }

  /** As {@link #ask}, but the error that is {@code expected} gives no value. */
  <Q, R> Optional<R> find(Codec<Q> codec, Q request, Codec<R> reply, ErrorType expected) {
    try {
      return Optional.of(ask(codec, request, reply));
    } catch (SupervisorException error) {
      if (error.is(expected)) {
        return Optional.empty();
      }
      throw error;
    }
  }

  /** The body of the reply. */
  JsonNode send(JsonNode message) {
    String type = message.path("type").asText();
    int id = lastId.incrementAndGet();
    var reply = new CompletableFuture<JsonNode>();
    waiting.put(id, reply);
    try {
      byte[] frame = Frames.pack(JsonNodeFactory.instance.arrayNode().add(id).add(message));
      if (lost != null) {
        reply.completeExceptionally(lost);
      }
      synchronized (out) {
        out.writeInt(frame.length);
        out.write(frame);
        out.flush();
      }
      return await(type, reply);
    } catch (IOException cause) {
      throw new SupervisorException(type, "the supervisor is gone", cause);
    } finally {
      waiting.remove(id);
    }
  }

  private JsonNode await(String type, CompletableFuture<JsonNode> reply) {
    JsonNode frame;
    try {
      frame = reply.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException cause) {
      // The supervisor only logs a request that it cannot validate.
      throw new SupervisorException(type, "no answer in " + timeout, null);
    } catch (ExecutionException failure) {
      throw new SupervisorException(type, "the supervisor is gone", failure.getCause());
    } catch (InterruptedException cause) {
      Thread.currentThread().interrupt();
      throw new SupervisorException(type, "interrupted", cause);
    }
    // An expected error is in the body's slot, and a failure of the API server in the third.
    JsonNode body = frame.path(1);
    if (frame.hasNonNull(2) || body.path("type").asText().equals(ErrorResponse.TYPE)) {
      JsonNode error = frame.hasNonNull(2) ? frame.get(2) : body;
      throw new SupervisorException(type, ErrorResponse.CODEC.fromTree(error));
    }
    return body;
  }

  private void readReplies(DataInputStream in) {
    try {
      while (true) {
        JsonNode frame = Frames.unpack(in.readNBytes(in.readInt()));
        CompletableFuture<JsonNode> reply = waiting.remove(frame.path(0).asInt(-1));
        if (reply != null) {
          reply.complete(frame);
        }
      }
    } catch (IOException | RuntimeException cause) {
      lost = cause;
      waiting.values().forEach(reply -> reply.completeExceptionally(cause));
    }
  }
}
