package runtime;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The codec of any type that a model or a call can hold. */
public final class Codecs {
  public static final Codec<String> STRING = Scalar.STRING;
  public static final Codec<OffsetDateTime> DATE_TIME = Scalar.DATE_TIME;
  public static final Codec<LocalDate> DATE = Scalar.DATE;
  public static final Codec<UUID> UUID = Scalar.ID;
  public static final Codec<Integer> INT = Scalar.INT;
  public static final Codec<Long> LONG = Scalar.LONG;
  public static final Codec<BigInteger> BIG_INTEGER = Scalar.BIG_INTEGER;
  public static final Codec<Double> DOUBLE = Scalar.DOUBLE;
  public static final Codec<Boolean> BOOLEAN = Scalar.BOOLEAN;
  public static final Codec<JsonNode> JSON = Scalar.ANY;
  public static final Codec<Upload> UPLOAD = Scalar.UPLOAD;

  private static final Map<Class<?>, Codec<?>> SCALARS =
      Map.ofEntries(
          Map.entry(String.class, STRING),
          Map.entry(OffsetDateTime.class, DATE_TIME),
          Map.entry(LocalDate.class, DATE),
          Map.entry(UUID.class, UUID),
          Map.entry(int.class, INT),
          Map.entry(Integer.class, INT),
          Map.entry(long.class, LONG),
          Map.entry(Long.class, LONG),
          Map.entry(BigInteger.class, BIG_INTEGER),
          Map.entry(double.class, DOUBLE),
          Map.entry(Double.class, DOUBLE),
          Map.entry(boolean.class, BOOLEAN),
          Map.entry(Boolean.class, BOOLEAN),
          Map.entry(JsonNode.class, JSON),
          Map.entry(Upload.class, UPLOAD));

  // Declarations refer to each other in any order, so each codec looks at its type on first use.
  private static final ClassValue<Codec<?>> DECLARED =
      new ClassValue<>() {
        @Override
        protected Codec<?> computeValue(Class<?> type) {
          if (type.isInterface()) {
            return new UnionCodec<>(type);
          }
          if (type.isAnnotationPresent(Wire.Tuple.class)) {
            return new TupleCodec<>(type);
          }
          boolean isUnwrapped =
              OpenEnum.class.isAssignableFrom(type)
                  || type.isAnnotationPresent(Wire.Unwrapped.class);
          return isUnwrapped ? new UnwrappedCodec<>(type) : new ModelCodec<>(type);
        }
      };

  private Codecs() {}

  /** Of a generated type or a scalar. */
  @SuppressWarnings("unchecked") // Both tables give a class its own codec.
  public static <T> Codec<T> of(Class<T> type) {
    Codec<?> scalar = SCALARS.get(type);
    return (Codec<T>) (scalar != null ? scalar : DECLARED.get(type));
  }

  public static <T> Codec<List<T>> list(Codec<T> items) {
    return new Containers.ListCodec<>(items);
  }

  public static <T> Codec<Map<String, T>> map(Codec<T> values) {
    return new Containers.MapCodec<>(values);
  }

  public static <T> Codec<@Nullable T> nullable(Codec<T> inner) {
    return new Containers.NullableCodec<>(inner);
  }

  /** A model as text, without absent members and the values of secret ones. */
  public static String describe(Object model) {
    return Shape.of(model.getClass()).describe(model);
  }
}
