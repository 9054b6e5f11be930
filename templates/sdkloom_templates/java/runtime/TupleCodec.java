package runtime;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import java.io.IOException;

/** An array with a type for each position. */
final class TupleCodec<T> extends ShapedCodec<T> {
  TupleCodec(Class<T> type) {
    super(type);
  }

  @Override
  T read(JsonParser in) throws IOException {
    Containers.expect(in, JsonToken.START_ARRAY);
    Object[] items = shape().newValues();
    int count = 0;
    for (; in.nextToken() != JsonToken.END_ARRAY && count < items.length; count++) {
      items[count] = Containers.readAt(count, shape().members.get(count).codec, in);
    }
    if (count < items.length || !in.hasToken(JsonToken.END_ARRAY)) {
      throw new Mismatch(items.length + " items");
    }
    return shape().create(items);
  }

  @Override
  void writeValue(T tuple, JsonGenerator out) throws IOException {
    out.writeStartArray();
    for (int index = 0; index < shape().members.size(); index++) {
      Containers.writeAt(index, shape().members.get(index).codec, shape().get(tuple, index), out);
    }
    out.writeEndArray();
  }

  @Override
  JsonNodeType kind() {
    return JsonNodeType.ARRAY;
  }
}
