package runtime;

import java.util.Arrays;

/** The base of a model that has more members than a record can hold. */
public abstract class WideModel {
  private final Object[] values;

  protected WideModel(Object[] values) {
    this.values = values;
  }

  @SuppressWarnings("unchecked") // The codec and the builder fill each slot by its accessor's type.
  protected final <V> V valueAt(int index) {
    return (V) values[index];
  }

  @Override
  public final boolean equals(Object other) {
    return other instanceof WideModel that
        && getClass() == that.getClass()
        && Arrays.equals(values, that.values);
  }

  @Override
  public final int hashCode() {
    return Arrays.hashCode(values);
  }

  @Override
  public final String toString() {
    return Codecs.describe(this);
  }
}
