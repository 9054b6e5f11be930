package runtime;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The codecs of lists, maps and nullable values. What they read is unmodifiable. */
final class Containers {
  private Containers() {}

  static void expect(JsonParser in, JsonToken start) {
    if (!in.hasToken(start)) {
      throw new Mismatch(start == JsonToken.START_ARRAY ? "an array" : "an object");
    }
  }

  static <T> T readAt(Object step, Codec<T> codec, JsonParser in) throws IOException {
    try {
      return codec.read(in);
    } catch (Mismatch mismatch) {
      throw mismatch.at(step);
    }
  }

  static <T> void writeAt(Object step, Codec<T> codec, T value, JsonGenerator out)
      throws IOException {
    try {
      codec.write(value, out);
    } catch (Mismatch mismatch) {
      throw mismatch.at(step);
    }
  }

  static <T> void writeMembers(Map<?, ? extends T> members, Codec<T> codec, JsonGenerator out)
      throws IOException {
    for (var member : members.entrySet()) {
      if (!(member.getKey() instanceof String name)) {
        throw new Mismatch("no null key");
      }
      out.writeFieldName(name);
      writeAt(name, codec, member.getValue(), out);
    }
  }

  static final class ListCodec<T> extends Codec<List<T>> {
    private final Codec<T> items;

    ListCodec(Codec<T> items) {
      this.items = items;
    }

    @Override
    List<T> read(JsonParser in) throws IOException {
      expect(in, JsonToken.START_ARRAY);
      var list = new ArrayList<T>();
      while (in.nextToken() != JsonToken.END_ARRAY) {
        list.add(readAt(list.size(), items, in));
      }
      return Collections.unmodifiableList(list);
    }

    @Override
    void writeValue(List<T> list, JsonGenerator out) throws IOException {
      out.writeStartArray();
      int index = 0;
      for (T item : list) {
        writeAt(index++, items, item, out);
      }
      out.writeEndArray();
    }

    @Override
    JsonNodeType kind() {
      return JsonNodeType.ARRAY;
    }
  }

  static final class MapCodec<T> extends Codec<Map<String, T>> {
    private final Codec<T> values;

    MapCodec(Codec<T> values) {
      this.values = values;
    }

    @Override
    Map<String, T> read(JsonParser in) throws IOException {
      expect(in, JsonToken.START_OBJECT);
      var map = new LinkedHashMap<String, T>();
      for (String name; (name = in.nextFieldName()) != null; ) {
        in.nextToken();
        map.put(name, readAt(name, values, in));
      }
      return Collections.unmodifiableMap(map);
    }

    @Override
    void writeValue(Map<String, T> map, JsonGenerator out) throws IOException {
      out.writeStartObject();
      writeMembers(map, values, out);
      out.writeEndObject();
    }

    @Override
    JsonNodeType kind() {
      return JsonNodeType.OBJECT;
    }
  }

  static final class NullableCodec<T> extends Codec<T> {
    private final Codec<T> inner;

    NullableCodec(Codec<T> inner) {
      this.inner = inner;
    }

    @Override
    T read(JsonParser in) throws IOException {
      return in.hasToken(JsonToken.VALUE_NULL) ? null : inner.read(in);
    }

    @Override
    void writeValue(T value, JsonGenerator out) throws IOException {
      inner.writeValue(value, out);
    }

    @Override
    JsonNodeType kind() {
      return inner.kind();
    }

    @Override
    boolean takesNull() {
      return true;
    }
  }
}
