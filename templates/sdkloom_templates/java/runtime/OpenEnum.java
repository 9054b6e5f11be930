package runtime;

/** A record around one value. It has a constant for each that the spec lists, and keeps others. */
public interface OpenEnum {
  /** Whether this is one of the constants. */
  default boolean isKnown() {
    return Shape.constantsOf(getClass()).contains(this);
  }
}
