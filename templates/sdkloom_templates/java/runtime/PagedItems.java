package runtime;

import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The items of every page. Each iteration starts again, and fetches a page only when it is due. */
public interface PagedItems<T> extends Iterable<T> {
  default Stream<T> stream() {
    return StreamSupport.stream(spliterator(), false);
  }
}
