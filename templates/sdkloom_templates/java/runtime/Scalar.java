package runtime;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The codecs of values that have no declared parts. Nothing is coerced from another JSON kind. */
final class Scalar<T> extends Codec<T> {
  private static final Pattern RFC_3339 =
      Pattern.compile(
          "\\d{4}-\\d\\d-\\d\\d[Tt ]\\d\\d:\\d\\d:\\d\\d(?:\\.(\\d{1,9})\\d*)?([Zz]|[-+]\\d\\d:\\d\\d)");
  private static final double LARGEST_EXACT_INTEGER = 0x1p53;
  private static final int MAX_INTEGER_DIGITS = 1000;

  static final Scalar<String> STRING = text("a string", text -> text, text -> text);
  static final Scalar<LocalDate> DATE = text("a date", LocalDate::parse, LocalDate::toString);
  static final Scalar<UUID> ID = text("a UUID", Scalar::uuid, UUID::toString);
  // OffsetDateTime.toString() drops zero seconds.
  static final Scalar<OffsetDateTime> DATE_TIME =
      text(
          "an RFC 3339 date-time",
          Scalar::dateTime,
          DateTimeFormatter.ISO_OFFSET_DATE_TIME::format);

  static final Scalar<Integer> INT =
      new Scalar<>(
          JsonNodeType.NUMBER,
          "a 32-bit integer",
          in -> Math.toIntExact(readLong(in)),
          (value, out) -> out.writeNumber(value.intValue()));
  static final Scalar<Long> LONG =
      new Scalar<>(
          JsonNodeType.NUMBER,
          "a 64-bit integer",
          Scalar::readLong,
          (value, out) -> out.writeNumber(value.longValue()));
  static final Scalar<BigInteger> BIG_INTEGER =
      new Scalar<>(
          JsonNodeType.NUMBER,
          "an integer",
          Scalar::readBigInteger,
          (value, out) -> out.writeNumber(value));
  static final Scalar<Double> DOUBLE =
      new Scalar<>(
          JsonNodeType.NUMBER, "a number", in -> finite(in.getDoubleValue()), Scalar::writeDouble);
  static final Scalar<Boolean> BOOLEAN =
      new Scalar<>(
          JsonNodeType.BOOLEAN,
          "a boolean",
          JsonParser::getBooleanValue,
          (value, out) -> out.writeBoolean(value));
  static final Scalar<JsonNode> ANY =
      new Scalar<>(null, "a value", TreeReader::take, Scalar::writeTree);
  static final Scalar<Upload> UPLOAD =
      new Scalar<>(
          JsonNodeType.POJO,
          "a file",
          in -> (Upload) in.getEmbeddedObject(),
          (value, out) -> out.writeEmbeddedObject(value));

  private interface Reader<T> {
    T read(JsonParser in) throws IOException;
  }

  private interface Writer<T> {
    void write(T value, JsonGenerator out) throws IOException;
  }

  private final JsonNodeType kind;
  private final String expected;
  private final Reader<T> reader;
  private final Writer<T> writer;

  private Scalar(JsonNodeType kind, String expected, Reader<T> reader, Writer<T> writer) {
    this.kind = kind;
    this.expected = expected;
    this.reader = reader;
    this.writer = writer;
  }

  private static <T> Scalar<T> text(
      String expected, Function<String, T> parse, Function<T, String> spell) {
    return new Scalar<>(
        JsonNodeType.STRING,
        expected,
        in -> parse.apply(in.getText()),
        (value, out) -> out.writeString(spell.apply(value)));
  }

  @Override
  T read(JsonParser in) throws IOException {
    if (kind != null && kind != kindOf(in.currentToken())) {
      throw new Mismatch(expected);
    }
    try {
      return reader.read(in);
    } catch (ArithmeticException | DateTimeException | IllegalArgumentException invalid) {
      throw new Mismatch(expected);
    }
  }

  @Override
  void writeValue(T value, JsonGenerator out) throws IOException {
    writer.write(value, out);
  }

  @Override
  JsonNodeType kind() {
    return kind;
  }

  @Override
  boolean takesNull() {
    return kind == null;
  }

  private static JsonNodeType kindOf(JsonToken token) {
    if (token == JsonToken.VALUE_STRING) {
      return JsonNodeType.STRING;
    }
    if (token.isNumeric()) {
      return JsonNodeType.NUMBER;
    }
    return token.isBoolean() ? JsonNodeType.BOOLEAN : null;
  }

  private static long readLong(JsonParser in) throws IOException {
    JsonParser.NumberType type =
        in.hasToken(JsonToken.VALUE_NUMBER_INT) ? in.getNumberType() : null;
    boolean fits = type == JsonParser.NumberType.INT || type == JsonParser.NumberType.LONG;
    return fits ? in.getLongValue() : readBigInteger(in).longValueExact();
  }

  /** 3.0 is an integer too. */
  private static BigInteger readBigInteger(JsonParser in) throws IOException {
    BigDecimal number = in.getDecimalValue();
    if (Math.abs((long) number.scale()) > MAX_INTEGER_DIGITS) {
      throw new ArithmeticException("expanding the exponent could take any time");
    }
    return number.toBigIntegerExact();
  }

  private static double finite(double value) {
    if (!Double.isFinite(value)) {
      throw new Mismatch("a finite number");
    }
    return value;
  }

  private static void writeDouble(double value, JsonGenerator out) throws IOException {
    if (finite(value) == Math.rint(value) && Math.abs(value) <= LARGEST_EXACT_INTEGER) {
      out.writeNumber((long) value);
    } else {
      out.writeNumber(value);
    }
  }

  private static void writeTree(JsonNode tree, JsonGenerator out) throws IOException {
    refuseInfinities(tree);
    Json.MAPPER.writeTree(out, tree);
  }

  /** Jackson would write them as strings. */
  private static void refuseInfinities(JsonNode tree) {
    if (tree.isDouble() || tree.isFloat()) {
      finite(tree.doubleValue());
    } else if (tree.isContainerNode()) {
      tree.forEach(Scalar::refuseInfinities);
    }
  }

  private static UUID uuid(String text) {
    UUID id = UUID.fromString(text);
    if (!id.toString().equalsIgnoreCase(text)) {
      throw new IllegalArgumentException("fromString pads short groups");
    }
    return id;
  }

  /** The JDK's parser is several times slower, and refuses a space and a leap second. */
  private static OffsetDateTime dateTime(String text) {
    Matcher parts = RFC_3339.matcher(text);
    if (!parts.matches()) {
      throw new DateTimeException("not RFC 3339");
    }
    String fraction = parts.group(1) == null ? "" : parts.group(1);
    int second = Integer.parseInt(text, 17, 19, 10);
    return OffsetDateTime.of(
        Integer.parseInt(text, 0, 4, 10),
        Integer.parseInt(text, 5, 7, 10),
        Integer.parseInt(text, 8, 10, 10),
        Integer.parseInt(text, 11, 13, 10),
        Integer.parseInt(text, 14, 16, 10),
        second == 60 ? 59 : second,
        Integer.parseInt(fraction + "000000000", 0, 9, 10),
        ZoneOffset.of(parts.group(2).toUpperCase(Locale.ROOT)));
  }
}
