package runtime;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** One argument of a call, and how each of OpenAPI's styles spells it. */
final class Parameter {
  enum Place {
    PATH,
    QUERY,
    HEADER,
    COOKIE,
    FORM
  }

  record Pair(String name, JsonNode value) {}

  final Place place;
  final String name;

  /** Null if the caller gave none. */
  JsonNode value;

  String style = "";
  boolean explode;
  boolean allowReserved;
  String contentType;

  Parameter(Place place, String name, JsonNode value) {
    this.place = place;
    this.name = name;
    this.value = value;
    this.explode = place != Place.PATH && place != Place.HEADER;
  }

  String segment() {
    if (style.equals("matrix")) {
      return pairs().stream()
          .map(pair -> ";" + pair.replaceFirst("=$", ""))
          .collect(Collectors.joining());
    }
    List<String> texts = pieces(explode, Escapes::strictly);
    String text =
        style.equals("label")
            ? "." + String.join(explode ? "." : ",", texts)
            : String.join(",", texts);
    if (text.isEmpty()) {
      throw new ArgumentException(name + ": a path parameter cannot be empty");
    }
    return text;
  }

  String headerText() {
    return String.join(",", pieces(explode, text -> text));
  }

  /** Escaped {@code name=value} pairs, for a query, a cookie or a form. */
  List<String> pairs() {
    UnaryOperator<String> quote = allowReserved ? Escapes::keepingReserved : Escapes::strictly;
    if (style.equals("deepObject") || explode && !style.equals("json")) {
      return exploded(value.isObject())
          .map(pair -> Escapes.strictly(pair.name()) + "=" + quote.apply(spell(pair.value())))
          .toList();
    }
    List<String> texts = pieces(false, quote);
    String delimiter =
        switch (style) {
          case "spaceDelimited" -> "%20";
          case "pipeDelimited" -> "%7C";
          default -> ",";
        };
    return texts.isEmpty()
        ? List.of()
        : List.of(Escapes.strictly(name) + "=" + String.join(delimiter, texts));
  }

  /** The parts of a multipart form. With no name, the value is a map of further fields. */
  List<Pair> parts() {
    return style.equals("json")
        ? List.of(new Pair(name, TextNode.valueOf(Codecs.JSON.encode(value))))
        : exploded(name.isEmpty()).toList();
  }

  private Stream<Pair> exploded(boolean byMember) {
    if (style.equals("deepObject")) {
      return flatten(name, value);
    }
    return byMember
        ? members(value).flatMap(member -> spread(member.name(), member.value()))
        : spread(name, value);
  }

  /** The value as escaped texts: an array's items, or an object's keys and values. */
  private List<String> pieces(boolean joinsMembers, UnaryOperator<String> quote) {
    if (style.equals("json")) {
      return List.of(quote.apply(Codecs.JSON.encode(value)));
    }
    if (!value.isObject()) {
      return spread(name, value).map(item -> quote.apply(spell(item.value()))).toList();
    }
    return members(value)
        .map(member -> List.of(quote.apply(member.name()), quote.apply(spell(member.value()))))
        .flatMap(pair -> joinsMembers ? Stream.of(String.join("=", pair)) : pair.stream())
        .toList();
  }

  private static Stream<Pair> members(JsonNode object) {
    return object.properties().stream()
        .filter(member -> !member.getValue().isNull())
        .map(member -> new Pair(member.getKey(), member.getValue()));
  }

  private static Stream<Pair> spread(String name, JsonNode value) {
    Stream<JsonNode> items =
        value.isArray() ? StreamSupport.stream(value.spliterator(), false) : Stream.of(value);
    return items.filter(item -> !item.isNull()).map(item -> new Pair(name, item));
  }

  /** {@code a[b][c]=1}. Scalars in an array repeat the key, and objects in one take an index. */
  private static Stream<Pair> flatten(String name, JsonNode value) {
    if (value.isArray()) {
      return IntStream.range(0, value.size())
          .boxed()
          .flatMap(
              i -> flatten(value.get(i).isObject() ? name + "[" + i + "]" : name, value.get(i)));
    }
    return value.isObject()
        ? members(value)
            .flatMap(member -> flatten(name + "[" + member.name() + "]", member.value()))
        : spread(name, value);
  }

  static String spell(JsonNode value) {
    double size = Math.abs(value.doubleValue());
    if (value.isFloatingPointNumber() && size >= 1e-6 && size < 1e21) {
      return value.decimalValue().stripTrailingZeros().toPlainString();
    }
    return value.isContainerNode() ? Codecs.JSON.encode(value) : value.asText();
  }
}
