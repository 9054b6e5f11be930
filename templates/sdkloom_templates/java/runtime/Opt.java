package runtime;

import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;

/** A member that is either absent or has a value, and is never null. */
public final class Opt<T> {
  private static final Opt<?> ABSENT = new Opt<>(null);

  private final T value;

  private Opt(T value) {
    this.value = value;
  }

  @SuppressWarnings("unchecked") // It holds no T.
  public static <T> Opt<T> absent() {
    return (Opt<T>) ABSENT;
  }

  public static <T> Opt<T> of(T value) {
    return new Opt<>(Objects.requireNonNull(value));
  }

  public boolean isPresent() {
    return value != null;
  }

  /** The value, or a {@link NoSuchElementException}. */
  public T get() {
    if (value == null) {
      throw new NoSuchElementException("the member is absent");
    }
    return value;
  }

  public T orElse(T other) {
    return value == null ? other : value;
  }

  public Optional<T> toOptional() {
    return Optional.ofNullable(value);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Opt<?> that && Objects.equals(value, that.value);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(value);
  }

  @Override
  public String toString() {
    return value == null ? "absent" : value.toString();
  }
}
