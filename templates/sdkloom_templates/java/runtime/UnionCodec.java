package runtime;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** A sealed interface. The variant is chosen by JSON kind, then by tag, then by trial. */
final class UnionCodec<T> extends Codec<T> {
  private record Variant(Class<?> type, Codec<?> codec, Set<String> tags) {}

  private final Class<T> type;
  private final Wire.Tag tag;
  private final String tagName;
  private volatile List<Variant> variants;

  UnionCodec(Class<T> type) {
    this.type = type;
    this.tag = type.getAnnotation(Wire.Tag.class);
    this.tagName = tag == null ? null : tag.value();
  }

  private List<Variant> variants() {
    if (variants == null) {
      variants =
          Arrays.stream(type.getAnnotationsByType(Wire.Variant.class))
              .map(v -> new Variant(v.type(), Codecs.of(v.type()), Set.copyOf(List.of(v.tags()))))
              .toList();
    }
    return variants;
  }

  @Override
  T read(JsonParser in) throws IOException {
    JsonNode node = TreeReader.take(in);
    Object result;
    if (in instanceof TreeReader reader && node.isContainerNode()) {
      var known = reader.results.computeIfAbsent(node, key -> new HashMap<>(2));
      result = known.get(this);
      if (result == null) {
        result = choose(node, reader.results);
        known.put(this, result);
      }
    } else {
      result = choose(node, new IdentityHashMap<>(2));
    }
    if (result instanceof Mismatch mismatch) {
      throw mismatch;
    }
    return type.cast(result);
  }

  private Object choose(JsonNode node, Map<JsonNode, Map<Codec<?>, Object>> results)
      throws IOException {
    String given = tag == null ? null : node.path(tagName).textValue();
    List<Variant> candidates = candidates(node, v -> given == null || v.tags().contains(given));
    boolean isNewTag = given != null && candidates.isEmpty();
    if (isNewTag) {
      candidates = candidates(node, variant -> variant.tags().isEmpty());
    }
    Mismatch first = null;
    for (Variant candidate : candidates) {
      try (var in = new TreeReader(node, results)) {
        in.nextToken();
        return candidate.codec().read(in);
      } catch (Mismatch mismatch) {
        first = first == null ? mismatch : first;
      }
    }
    if (isNewTag) {
      return Shape.of(tag.unknown()).create(new Object[] {node});
    }
    return first != null ? first : new Mismatch("a variant of " + type.getSimpleName());
  }

  private List<Variant> candidates(JsonNode node, Predicate<Variant> isTagged) {
    var candidates = new ArrayList<Variant>();
    for (Variant variant : variants()) {
      if (isTagged.test(variant) && variant.codec().kind() == node.getNodeType()) {
        candidates.add(variant);
      }
    }
    if (node.isObject()) {
      candidates.sort(Comparator.comparingInt(variant -> variant.codec().undeclared(node)));
    }
    return candidates;
  }

  @Override
  void writeValue(T value, JsonGenerator out) throws IOException {
    writeAs(value.getClass(), value, out);
  }

  private static <V> void writeAs(Class<V> variant, Object value, JsonGenerator out)
      throws IOException {
    Codecs.of(variant).writeValue(variant.cast(value), out);
  }

  @Override
  JsonNodeType kind() {
    throw new IllegalStateException("a union is never a variant");
  }
}
