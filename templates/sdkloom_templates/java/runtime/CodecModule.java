package runtime;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.Version;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.Deserializers;
import com.fasterxml.jackson.databind.ser.Serializers;
import java.io.IOException;
import java.util.Arrays;
import java.util.Set;

/** Makes an ObjectMapper use the codecs of generated types, which it would take for beans. */
final class CodecModule extends Module {
  private final Set<Class<?>> scalars;

  /** These scalar types get their codecs too. */
  CodecModule(Class<?>... scalars) {
    this.scalars = Set.of(scalars);
  }

  @Override
  public String getModuleName() {
    return CodecModule.class.getName();
  }

  @Override
  public Version version() {
    return Version.unknownVersion();
  }

  @Override
  public void setupModule(SetupContext context) {
    context.addSerializers(
        new Serializers.Base() {
          @Override
          public JsonSerializer<?> findSerializer(
              SerializationConfig config, JavaType type, BeanDescription bean) {
            return hasCodec(type.getRawClass()) ? serializer(Codecs.of(type.getRawClass())) : null;
          }
        });
    context.addDeserializers(
        new Deserializers.Base() {
          @Override
          public JsonDeserializer<?> findBeanDeserializer(
              JavaType type, DeserializationConfig config, BeanDescription bean) {
            return hasCodec(type.getRawClass())
                ? deserializer(Codecs.of(type.getRawClass()))
                : null;
          }
        });
  }

  private boolean hasCodec(Class<?> type) {
    return scalars.contains(type)
        || Arrays.stream(type.getFields())
            .anyMatch(field -> field.getName().equals("CODEC") && field.getType() == Codec.class);
  }

  private static <T> JsonSerializer<T> serializer(Codec<T> codec) {
    return new JsonSerializer<>() {
      @Override
      public void serialize(T value, JsonGenerator out, SerializerProvider provider)
          throws IOException {
        provider.defaultSerializeValue(codec.toTree(value), out);
      }
    };
  }

  private static <T> JsonDeserializer<T> deserializer(Codec<T> codec) {
    return new JsonDeserializer<>() {
      @Override
      public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
        return codec.fromTree(context.readTree(in));
      }
    };
  }
}
