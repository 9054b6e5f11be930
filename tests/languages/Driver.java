// SPDX-License-Identifier: Apache-2.0

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import runtime.ApiException;
import runtime.ArgumentException;
import runtime.ClientBuilder;
import runtime.Codec;
import runtime.Codecs;
import runtime.DecodeException;
import runtime.EventStream;
import runtime.Json;
import runtime.ModelBuilder;
import runtime.Opt;
import runtime.OptNull;
import runtime.PagedItems;
import runtime.TransportException;
import runtime.Upload;

/** The Java vector driver. Its protocol is in tests/vectors/driver.py. */
public final class Driver {
  private final JsonNode api;
  private final JsonNode order;
  private final ObjectNode answer = JsonNodeFactory.instance.objectNode();
  private JsonNode operation;

  private Driver(JsonNode api, JsonNode order) {
    this.api = api;
    this.order = order;
  }

  public static void main(String[] args) throws Exception {
    JsonNode table = Json.parse(Files.readString(Path.of(args[0])));
    var lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line; (line = lines.readLine()) != null; ) {
      JsonNode order = Json.parse(line);
      var driver = new Driver(table.get(order.get("api").asText()), order);
      var worker = new Thread(driver::obey);
      worker.start();
      worker.join(order.at("/client/cancelAfterMs").asLong(0));
      worker.interrupt();
      worker.join();
      System.out.write(new ObjectMapper().writeValueAsBytes(driver.answer));
      System.out.println();
    }
  }

  private void obey() {
    try {
      if (order.get("do").asText().equals("decode")) {
        JsonNode type = api.get("schemas").get(order.get("schema").asText());
        describe(type, codec(type).decode(order.get("json").asText()));
      } else {
        call();
      }
    } catch (InvocationTargetException wrapped) {
      fail(wrapped.getCause());
    } catch (Throwable error) {
      fail(error);
    }
  }

  @SuppressWarnings("unchecked")
  private static Codec<Object> codec(JsonNode type) {
    JsonNode part = type.get(1);
    try {
      return (Codec<Object>)
          switch (type.get(0).asText()) {
            case "Nullable" -> Codecs.nullable(codec(part));
            case "ListOf" -> Codecs.list(codec(part));
            case "MapOf" -> Codecs.map(codec(part));
            case "Ref" -> Class.forName(part.asText()).getField("CODEC").get(null);
            default -> Codecs.class.getField(part.asText()).get(null);
          };
    } catch (ReflectiveOperationException cause) {
      throw new IllegalStateException(cause);
    }
  }

  private JsonNode declaration(JsonNode type) {
    boolean isNullable = type.get(0).asText().equals("Nullable");
    return isNullable ? declaration(type.get(1)) : api.get("classes").path(type.get(1).asText());
  }

  private void describe(JsonNode type, Object value) throws ReflectiveOperationException {
    answer.put("outcome", "success").put("json", codec(type).encode(value));
    if (value == null) {
      return;
    }
    String name = value.getClass().getName();
    JsonNode variant = declaration(type).path("variants").path(name);
    answer.put("variant", name.endsWith("$Unknown") ? "unknown" : variant.textValue());
    ArrayNode present = answer.putArray("present");
    for (var field : declaration(type).path("fields").properties()) {
      Object held = field.getValue().isTextual() ? invoke(value, field.getValue().asText()) : null;
      if (!Opt.absent().equals(held) && !OptNull.absent().equals(held)) {
        present.add(field.getKey());
      }
    }
  }

  private static Object argument(JsonNode type, String json) {
    if (!type.toString().contains("\"UPLOAD\"")) {
      return codec(type).decode(json);
    }
    return type.get(0).asText().equals("ListOf")
        ? Codecs.list(Codecs.STRING).decode(json).stream().map(Upload::of).toList()
        : Upload.of(Codecs.STRING.decode(json));
  }

  private List<Object> arguments() throws ReflectiveOperationException {
    JsonNode given = order.get("params");
    var arguments = new ArrayList<Object>();
    for (var positional : operation.get("positional").properties()) {
      arguments.add(argument(positional.getValue(), given.get(positional.getKey()).asText()));
    }
    if (order.hasNonNull("body")) {
      arguments.add(argument(operation.get("body"), order.get("body").asText()));
    }
    if (operation.hasNonNull("params")) {
      Object builder =
          Class.forName(operation.get("params").asText()).getMethod("builder").invoke(null);
      for (var named : operation.get("named").properties()) {
        if (given.has(named.getKey())) {
          Object value = argument(named.getValue().get(1), given.get(named.getKey()).asText());
          invoke(builder, named.getValue().get(0).asText(), value);
        }
      }
      arguments.add(((ModelBuilder<?, ?>) builder).build());
    }
    return arguments;
  }

  private static Object invoke(Object target, String name, Object... arguments)
      throws ReflectiveOperationException {
    for (Method method : target.getClass().getMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
        try {
          return method.invoke(target, arguments);
        } catch (IllegalArgumentException anotherOverload) {
          continue;
        }
      }
    }
    throw new NoSuchMethodException(name);
  }

  private Object client(ArrayNode seen) throws ReflectiveOperationException {
    var builder =
        (ClientBuilder<?>)
            Class.forName(api.get("client").asText()).getMethod("builder").invoke(null);
    if (order.has("baseUrl")) {
      builder.baseUrl(order.get("baseUrl").asText());
    }
    for (var setting : order.get("client").properties()) {
      JsonNode value = setting.getValue();
      switch (setting.getKey()) {
        case "token" -> builder.token(value.asText());
        case "tokens" -> builder.token(attempt -> ((ArrayNode) value).remove(0).asText());
        case "basic" ->
            builder.basic(value.get("username").asText(), value.get("password").asText());
        case "apiKeys" -> texts(value).forEach(builder::apiKey);
        case "headers" -> texts(value).forEach(builder::header);
        case "serverVariables" -> texts(value).forEach(builder::serverVariable);
        case "timeoutMs" -> builder.timeout(Duration.ofMillis(value.asLong()));
        case "retries" -> builder.retries(value.asInt());
        case "clientCredentials" ->
            builder.clientCredentials(
                value.get("clientId").asText(),
                value.get("clientSecret").asText(),
                value.path("scopes").valueStream().map(JsonNode::asText).toArray(String[]::new));
        default -> {}
      }
    }
    return builder.onResponse((response, attempt) -> seen.add(response.statusCode())).build();
  }

  private static Map<String, String> texts(JsonNode object) {
    return Codecs.map(Codecs.STRING).fromTree(object);
  }

  private void call() throws ReflectiveOperationException, IOException {
    operation = api.get("operations").get(order.get("operation").asText());
    ArrayNode seen = answer.putArray("seen");
    Object client = client(seen);
    String group = operation.get("group").asText();
    String name = operation.get(order.path("paginate").asBoolean() ? "pages" : "method").asText();
    Object result = null;
    for (int count = order.at("/client/repeat").asInt(1); count > 0; count--) {
      result =
          invoke(group.isEmpty() ? client : invoke(client, group), name, arguments().toArray());
    }
    boolean isNull =
        operation.get("mayBeNull").asBoolean() && seen.path(seen.size() - 1).asInt() != 204;
    result = result instanceof Optional<?> optional ? optional.orElse(null) : result;
    answer.put("outcome", "success");
    JsonNode type = operation.get("result");
    if (result == null && !isNull) {
      answer.put("outcome", "empty");
    } else if (result instanceof PagedItems<?> pages) {
      ArrayNode items = answer.putArray("items");
      pages.forEach(item -> items.add(codec(operation.get("item")).encode(item)));
    } else if (result instanceof EventStream<?> events) {
      ArrayNode items = answer.putArray("items");
      for (var event : events) {
        JsonNode data = type.isNull() ? Json.of(event.data()) : codec(type).toTree(event.data());
        items.add(
            Json.of(Map.of("event", event.event(), "id", event.id(), "data", data)).toString());
      }
    } else if (result instanceof InputStream stream) {
      answer.put("base64", stream.readAllBytes());
    } else if (type.isNull()) {
      answer.put("text", (String) result);
    } else {
      describe(type, result);
    }
  }

  private void fail(Throwable error) {
    var printed = new StringWriter();
    error.printStackTrace(new PrintWriter(printed));
    answer.put("message", printed.toString()).put("outcome", outcome(error));
    if (error instanceof ApiException reply) {
      answer.put("status", reply.status()).put("text", reply.body());
      ObjectNode headers = answer.putObject("headers");
      reply.headers().map().forEach((k, v) -> headers.put(k.toLowerCase(Locale.ROOT), v.get(0)));
      reply.data(Object.class).ifPresent(data -> describeError(reply.status(), data));
    }
  }

  private void describeError(int status, Object data) {
    JsonNode errors = operation.get("errors");
    String key =
        Stream.of("" + status, status / 100 + "XX", "default")
            .filter(errors::has)
            .findFirst()
            .get();
    answer.put("json", codec(errors.get(key)).encode(data));
    answer.put("type", declaration(errors.get(key)).path("name").textValue());
  }

  private static String outcome(Throwable error) {
    if (error instanceof TransportException failure) {
      return failure.timedOut() ? "timeout" : "transport";
    }
    return Map.<Class<?>, String>of(
            ApiException.class, "error",
            DecodeException.class, "decode",
            ArgumentException.class, "argument",
            CancellationException.class, "cancelled")
        .getOrDefault(error.getClass(), "crash");
  }
}
