package runtime;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** An object with declared members. Others are kept, so that they survive a round trip. */
final class ModelCodec<T> extends ShapedCodec<T> {
  ModelCodec(Class<T> type) {
    super(type);
  }

  @Override
  T read(JsonParser in) throws IOException {
    Containers.expect(in, JsonToken.START_OBJECT);
    Shape<T> shape = shape();
    int count = shape.members.size();
    Object[] values = shape.newValues();
    boolean[] seen = new boolean[count + shape.constants.size()];
    Map<String, Object> extras = null;
    for (String name; (name = in.nextFieldName()) != null; ) {
      in.nextToken();
      Integer position = shape.positions.get(name);
      if (position == null) {
        extras = extras == null ? new LinkedHashMap<>() : extras;
        extras.put(name, Containers.readAt(name, shape.extras, in));
        continue;
      }
      seen[position] = true;
      if (position < count) {
        Member member = shape.members.get(position);
        values[position] = member.wrap(Containers.readAt(name, member.codec, in));
      } else {
        Shape.Constant constant = shape.constants.get(position - count);
        if (!constant.value().equals(Containers.readAt(name, constant.codec(), in))) {
          throw new Mismatch(constant.codec().encode(constant.value())).at(name);
        }
      }
    }
    fillAbsent(shape, seen, values);
    values[count] = extras == null ? Map.of() : Collections.unmodifiableMap(extras);
    return shape.create(values);
  }

  private static void fillAbsent(Shape<?> shape, boolean[] seen, Object[] values) {
    int position = 0;
    for (Member member : shape.members) {
      if (!seen[position]) {
        if (member.absent == null) {
          throw new Mismatch("a value").at(member.wireName);
        }
        values[position] = member.absent;
      }
      position++;
    }
    for (Shape.Constant constant : shape.constants) {
      if (!seen[position++] && constant.isRequired()) {
        throw new Mismatch("a value").at(constant.wireName());
      }
    }
  }

  @Override
  void writeValue(T model, JsonGenerator out) throws IOException {
    Shape<T> shape = shape();
    out.writeStartObject();
    for (Shape.Constant constant : shape.constants) {
      out.writeFieldName(constant.wireName());
      constant.codec().write(constant.value(), out);
    }
    int slot = 0;
    for (Member member : shape.members) {
      Object held = shape.get(model, slot++);
      if (!member.isAbsent(held)) {
        out.writeFieldName(member.key);
        Containers.writeAt(member.wireName, member.codec, member.unwrap(held), out);
      }
    }
    Containers.writeMembers(shape.extrasOf(model), shape.extras, out);
    out.writeEndObject();
  }

  @Override
  JsonNodeType kind() {
    return JsonNodeType.OBJECT;
  }

  @Override
  int undeclared(JsonNode object) {
    Shape<T> shape = shape();
    int count = 0;
    for (var names = object.fieldNames(); !shape.declaresExtras && names.hasNext(); ) {
      count += shape.positions.containsKey(names.next()) ? 0 : 1;
    }
    return count;
  }
}
