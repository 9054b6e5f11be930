package runtime;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TreeTraversingParser;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.Map;

/**
 * Reads a value that a union had to parse before it could choose. Unions further down share the
 * tree and each other's results, so the time stays linear however deeply they nest.
 */
final class TreeReader extends TreeTraversingParser {
  /** For each node and union, its value or its Mismatch. */
  final Map<JsonNode, Map<Codec<?>, Object>> results;

  TreeReader(JsonNode tree) {
    this(tree, new IdentityHashMap<>(2));
  }

  TreeReader(JsonNode tree, Map<JsonNode, Map<Codec<?>, Object>> results) {
    super(tree);
    this.results = results;
  }

  /** The value at the parser's token, as a tree. */
  static JsonNode take(JsonParser in) throws IOException {
    if (in instanceof TreeReader reader) {
      return reader.takeCurrent();
    }
    return Json.MAPPER.readTree(in);
  }

  private JsonNode takeCurrent() throws IOException {
    skipChildren(); // Only then is a container the current node again.
    return currentNode();
  }
}
