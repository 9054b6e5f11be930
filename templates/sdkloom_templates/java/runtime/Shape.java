package runtime;

import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** What reflection says of a generated record or wide model. It is worked out once. */
final class Shape<T> {
  private static final String EXTRAS = "additionalProperties";

  private static final ClassValue<Shape<?>> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape<?> computeValue(Class<?> type) {
          return reflect(() -> new Shape<>(type));
        }
      };

  private static final ClassValue<Set<Object>> ENUM_CONSTANTS =
      new ClassValue<>() {
        @Override
        protected Set<Object> computeValue(Class<?> type) {
          return Arrays.stream(type.getFields())
              .filter(field -> field.getType() == type)
              .map(field -> reflect(() -> field.get(null)))
              .collect(Collectors.toSet());
        }
      };

  record Constant(String wireName, Object value, Codec<Object> codec, boolean isRequired) {}

  final Class<T> type;
  final List<Member> members = new ArrayList<>();
  final List<Constant> constants = new ArrayList<>();

  /** Of each member by its Java name. */
  final Map<String, Integer> slots = new HashMap<>();

  /** Of each member by its JSON name. The constants count on from the last member. */
  final Map<String, Integer> positions = new HashMap<>();

  /** Of the values of undeclared members, whose map follows the members. Null if there is none. */
  Codec<Object> extras;

  boolean declaresExtras;

  private final boolean isWide;
  private final Constructor<T> constructor;
  private final List<Field> fields = new ArrayList<>();

  private Shape(Class<T> type) throws ReflectiveOperationException {
    this.type = type;
    this.isWide = !type.isRecord();
    if (!isWide) {
      for (RecordComponent component : type.getRecordComponents()) {
        add(component.getName(), component.getAnnotation(Wire.class), component.getAnnotatedType());
        fields.add(type.getDeclaredField(component.getName()));
      }
      fields.forEach(field -> field.setAccessible(true));
      constructor =
          type.getDeclaredConstructor(fields.stream().map(Field::getType).toArray(Class<?>[]::new));
    } else {
      Arrays.stream(type.getDeclaredMethods())
          .filter(method -> method.isAnnotationPresent(Wire.class))
          .sorted(Comparator.comparingInt(method -> method.getAnnotation(Wire.class).index()))
          .forEach(m -> add(m.getName(), m.getAnnotation(Wire.class), m.getAnnotatedReturnType()));
      constructor = type.getDeclaredConstructor(Object[].class);
    }
    constructor.setAccessible(true);
    for (Field field : type.getDeclaredFields()) {
      Wire.Constant wire = field.getAnnotation(Wire.Constant.class);
      if (wire != null) {
        positions.put(wire.value(), members.size() + constants.size());
        Codec<Object> codec = Member.codecOf(field.getAnnotatedType());
        constants.add(new Constant(wire.value(), field.get(null), codec, wire.required()));
      }
    }
  }

  private void add(String name, Wire wire, AnnotatedType declared) {
    if (name.equals(EXTRAS)) {
      extras = Member.codecOf(Member.lastArgument(declared));
      declaresExtras = type.isAnnotationPresent(Wire.Open.class);
    } else {
      var member = new Member(name, wire, declared);
      slots.put(name, members.size());
      positions.put(member.wireName, members.size());
      members.add(member);
    }
  }

  @SuppressWarnings("unchecked") // The table gives a class its own shape.
  static <T> Shape<T> of(Class<T> type) {
    return (Shape<T>) SHAPES.get(type);
  }

  static Set<Object> constantsOf(Class<?> openEnum) {
    return ENUM_CONSTANTS.get(openEnum);
  }

  Object[] newValues() {
    return new Object[members.size() + (extras == null ? 0 : 1)];
  }

  T create(Object[] values) {
    return reflect(() -> constructor.newInstance(isWide ? new Object[] {values} : values));
  }

  Object get(Object model, int slot) {
    if (model instanceof WideModel wide) {
      return wide.valueAt(slot);
    }
    try {
      return fields.get(slot).get(model);
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  Map<?, ?> extrasOf(Object model) {
    return extras != null && get(model, members.size()) instanceof Map<?, ?> map ? map : Map.of();
  }

  String describe(Object model) {
    var text = new StringJoiner(", ", type.getSimpleName() + "[", "]");
    for (int slot = 0; slot < members.size(); slot++) {
      Member member = members.get(slot);
      if (!member.isAbsent(get(model, slot))) {
        text.add(member.name + "=" + (member.isSecret ? "***" : get(model, slot)));
      }
    }
    if (!extrasOf(model).isEmpty()) {
      text.add(EXTRAS + "=" + extrasOf(model).keySet());
    }
    return text.toString();
  }

  private interface Reflection<R> {
    R get() throws ReflectiveOperationException;
  }

  private static <R> R reflect(Reflection<R> reflection) {
    try {
      return reflection.get();
    } catch (ReflectiveOperationException cause) {
      throw new IllegalArgumentException("not a generated type", cause);
    }
  }
}
