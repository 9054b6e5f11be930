package runtime;

import com.fasterxml.jackson.databind.node.NullNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The base of every model's builder. A member that is never set stays absent. Setting null sends
 * null where the member allows it, and otherwise makes it absent again.
 */
public abstract class ModelBuilder<T, B extends ModelBuilder<T, B>> {
  private final Shape<T> shape;
  private final Object[] values;
  private final Map<Object, Object> extras = new LinkedHashMap<>();

  /** Starts from the members of {@code original}, if that is not null. */
  protected ModelBuilder(Class<T> type, @Nullable T original) {
    shape = Shape.of(type);
    values = shape.newValues();
    for (int slot = 0; slot < shape.members.size(); slot++) {
      values[slot] = original == null ? shape.members.get(slot).absent : shape.get(original, slot);
    }
    if (original != null) {
      extras.putAll(shape.extrasOf(original));
    }
  }

  protected final B setMember(String name, Object value) {
    int slot = shape.slots.get(name);
    Member member = shape.members.get(slot);
    boolean isJsonNull = value == null && member.codec == (Object) Codecs.JSON;
    values[slot] = member.wrap(isJsonNull ? NullNode.getInstance() : snapshot(value));
    return self();
  }

  protected final B setExtra(String wireName, Object value) {
    if (shape.positions.containsKey(wireName)) {
      throw new ArgumentException(wireName + " is a declared member: use its own method");
    }
    extras.put(wireName, snapshot(value));
    return self();
  }

  /** The model, or an {@link ArgumentException} that names the required members that are unset. */
  public final T build() {
    var missing = new ArrayList<String>();
    for (int slot = 0; slot < shape.members.size(); slot++) {
      Member member = shape.members.get(slot);
      if (values[slot] == null && !(member.codec instanceof Containers.NullableCodec)) {
        missing.add(member.name);
      }
    }
    if (!missing.isEmpty()) {
      throw new ArgumentException(
          shape.type.getSimpleName() + " needs " + String.join(", ", missing));
    }
    if (shape.extras != null) {
      values[values.length - 1] = snapshot(extras);
    }
    return shape.create(values.clone());
  }

  private static Object snapshot(Object value) {
    if (value instanceof List<?> list) {
      return Collections.unmodifiableList(new ArrayList<>(list));
    }
    return value instanceof Map<?, ?> map
        ? Collections.unmodifiableMap(new LinkedHashMap<>(map))
        : value;
  }

  @SuppressWarnings("unchecked") // Each builder names itself as B.
  private B self() {
    return (B) this;
  }
}
