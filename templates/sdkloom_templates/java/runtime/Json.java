package runtime;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import java.time.LocalDate;
import java.time.OffsetDateTime;

/** Makes the values of members that hold any JSON. Numbers keep every digit. */
public final class Json {
  static final ObjectMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                  .build())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .addModule(new CodecModule(OffsetDateTime.class, LocalDate.class))
          .build();

  private Json() {}

  public static JsonNode parse(String text) {
    return Codecs.JSON.decode(text);
  }

  /**
   * Of null, a string, a number, a boolean, a date, a model, or lists, maps and records of them.
   */
  public static JsonNode of(@Nullable Object value) {
    return value == null ? NullNode.getInstance() : MAPPER.valueToTree(value);
  }

  /** The reverse of {@link #of}. A value that does not fit is an IllegalArgumentException. */
  public static <T> T as(JsonNode value, Class<T> type) {
    return MAPPER.convertValue(value, type);
  }

  /** Register this with your own ObjectMapper if it is to read or write generated types. */
  public static Module module() {
    return new CodecModule();
  }
}
