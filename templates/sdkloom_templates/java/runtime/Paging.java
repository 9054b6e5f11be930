package runtime;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** What a generated method says of a walk over pages. Paths are JSON pointers into a reply. */
public final class Paging {
  private final String style;
  private final JsonNode start;
  private final long first;
  private final UnaryOperator<JsonNode> fetch;
  private String next;
  private String total;
  private String more;

  Paging(String style, JsonNode start, long first, UnaryOperator<JsonNode> fetch) {
    this.style = style;
    this.start = start;
    this.first = first;
    this.fetch = fetch;
  }

  public Paging next(String pointer) {
    next = pointer;
    return this;
  }

  public Paging total(String pointer) {
    total = pointer;
    return this;
  }

  public Paging more(String pointer) {
    more = pointer;
    return this;
  }

  public <T> PagedItems<T> items(String pointer, Codec<T> item, Codec<?> page) {
    return () -> new Walk<>(pointer, Codecs.list(item), page);
  }

  private final class Walk<T> extends Lookahead<T> {
    private final String itemsPointer;
    private final Codec<List<T>> itemsCodec;
    private final Codec<?> pageCodec;
    private final Set<String> cursors = new HashSet<>();
    private JsonNode position = start;
    private long count = style.equals("offset") && start != null ? start.asLong() - first : 0;
    private boolean isLast;

    Walk(String itemsPointer, Codec<List<T>> itemsCodec, Codec<?> pageCodec) {
      this.itemsPointer = itemsPointer;
      this.itemsCodec = itemsCodec;
      this.pageCodec = pageCodec;
      cursors.add("");
      cursors.add(start == null ? "" : start.asText());
    }

    @Override
    Iterator<T> fetchMore() {
      if (isLast) {
        return null;
      }
      JsonNode page = fetch.apply(position);
      if (!page.isMissingNode()) {
        pageCodec.fromTree(page);
      }
      JsonNode array = page.at(itemsPointer);
      List<T> items = array.isArray() ? itemsCodec.fromTree(array) : List.of();
      count += items.size();
      if (style.equals("cursor")) {
        position = page.at(next);
        isLast = position.isNull() || !cursors.add(position.asText());
      } else {
        long current = position == null ? first : position.asLong();
        position = LongNode.valueOf(current + (style.equals("offset") ? items.size() : 1));
        isLast = items.isEmpty();
      }
      isLast |= more != null && !page.at(more).asBoolean(true);
      isLast |= total != null && count >= page.at(total).asLong(Long.MAX_VALUE);
      return items.iterator();
    }
  }
}
