package runtime;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import java.io.IOException;

/** A record that stands for its one component: an enum, or a variant that is not a model. */
final class UnwrappedCodec<T> extends ShapedCodec<T> {
  UnwrappedCodec(Class<T> type) {
    super(type);
  }

  private Codec<Object> inner() {
    return shape().members.get(0).codec;
  }

  @Override
  T read(JsonParser in) throws IOException {
    return shape().create(new Object[] {inner().read(in)});
  }

  @Override
  void writeValue(T wrapper, JsonGenerator out) throws IOException {
    inner().write(shape().get(wrapper, 0), out);
  }

  @Override
  JsonNodeType kind() {
    return inner().kind();
  }
}
