package runtime;

import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;

/** A member that is absent, is null, or has a value. */
public final class OptNull<T> {
  private static final OptNull<?> ABSENT = new OptNull<>(null);

  private final T value;

  private OptNull(T value) {
    this.value = value;
  }

  @SuppressWarnings("unchecked") // It holds no T.
  public static <T> OptNull<T> absent() {
    return (OptNull<T>) ABSENT;
  }

  public static <T> OptNull<T> of(@Nullable T value) {
    return new OptNull<>(value);
  }

  /** True for null too. */
  public boolean isPresent() {
    return this != ABSENT;
  }

  public boolean isNull() {
    return isPresent() && value == null;
  }

  /** The value, which may be null, or a {@link NoSuchElementException} if it is absent. */
  public @Nullable T get() {
    if (!isPresent()) {
      throw new NoSuchElementException("the member is absent");
    }
    return value;
  }

  /** Gives {@code other} both for absent and for null. */
  public T orElse(T other) {
    return value == null ? other : value;
  }

  /** Empty both for absent and for null. */
  public Optional<T> toOptional() {
    return Optional.ofNullable(value);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof OptNull<?> that
        && isPresent() == that.isPresent()
        && Objects.equals(value, that.value);
  }

  @Override
  public int hashCode() {
    return isPresent() ? Objects.hashCode(value) : -1;
  }

  @Override
  public String toString() {
    return isPresent() ? String.valueOf(value) : "absent";
  }
}
