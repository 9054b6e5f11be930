package runtime;

/** The codec of a record or a wide model. */
abstract class ShapedCodec<T> extends Codec<T> {
  private final Class<T> type;
  private volatile Shape<T> shape;

  ShapedCodec(Class<T> type) {
    this.type = type;
  }

  final Shape<T> shape() {
    if (shape == null) {
      shape = Shape.of(type);
    }
    return shape;
  }
}
