package runtime;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;

/** Reads and writes the JSON of one type. Every generated type has one, named {@code CODEC}. */
public abstract class Codec<T> {
  Codec() {}

  /** The parser is on the value's first token, and is left on its last. */
  abstract T read(JsonParser in) throws IOException;

  /** The value is not null. */
  abstract void writeValue(T value, JsonGenerator out) throws IOException;

  /** What a union needs to know of its variants. */
  abstract JsonNodeType kind();

  /** How many of an object's keys the type does not declare. */
  int undeclared(JsonNode object) {
    return 0;
  }

  boolean takesNull() {
    return false;
  }

  final void write(T value, JsonGenerator out) throws IOException {
    if (value != null) {
      writeValue(value, out);
    } else if (takesNull()) {
      out.writeNull();
    } else {
      throw new Mismatch("a value");
    }
  }

  /** Parses and checks JSON text, or throws a {@link DecodeException}. */
  public final T decode(String json) {
    return readWhole(() -> Json.MAPPER.createParser(json));
  }

  public final T decode(byte[] json) {
    return readWhole(() -> Json.MAPPER.createParser(json));
  }

  public final T fromTree(JsonNode tree) {
    return readWhole(() -> new TreeReader(tree));
  }

  /** JSON text, or an {@link ArgumentException} for a value that the type does not allow. */
  public final String encode(T value) {
    var text = new StringWriter();
    writeWhole(value, "$", () -> Json.MAPPER.createGenerator(text));
    return text.toString();
  }

  public final JsonNode toTree(T value) {
    return toTree(value, "$");
  }

  final JsonNode toTree(T value, String name) {
    var tokens = new TokenBuffer(Json.MAPPER, false);
    writeWhole(value, name, () -> tokens);
    return Codecs.JSON.readWhole(tokens::asParser);
  }

  final byte[] toBytes(T value) {
    var bytes = new ByteArrayOutputStream();
    writeWhole(value, "$", () -> Json.MAPPER.createGenerator(bytes));
    return bytes.toByteArray();
  }

  private interface Opener<S> {
    S open() throws IOException;
  }

  private T readWhole(Opener<JsonParser> source) {
    try (JsonParser in = source.open()) {
      if (in.nextToken() != null) {
        T value = read(in);
        if (in.nextToken() == null) {
          return value;
        }
      }
      throw new DecodeException("$", "not JSON");
    } catch (Mismatch mismatch) {
      throw new DecodeException("$" + mismatch.path(), mismatch.getMessage());
    } catch (IOException | NumberFormatException quotingTheBody) {
      throw new DecodeException("$", "not JSON, or nested more than 1,000 levels deep");
    }
  }

  private void writeWhole(T value, String name, Opener<JsonGenerator> sink) {
    try (JsonGenerator out = sink.open()) {
      write(value, out);
    } catch (Mismatch mismatch) {
      throw new ArgumentException(name + mismatch.path() + ": " + mismatch.getMessage());
    } catch (IOException refused) {
      throw new ArgumentException(name + ": cannot be written as JSON");
    }
  }
}
