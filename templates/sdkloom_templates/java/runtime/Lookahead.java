package runtime;

import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** An iterator that fetches its items in batches, as they are needed. */
abstract class Lookahead<T> implements Iterator<T> {
  private Iterator<T> batch = Collections.emptyIterator();

  /** The next batch, which may be empty, or null at the end. */
  abstract Iterator<T> fetchMore();

  @Override
  public final boolean hasNext() {
    while (batch != null && !batch.hasNext()) {
      batch = fetchMore();
    }
    return batch != null;
  }

  @Override
  public final T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return batch.next();
  }
}
