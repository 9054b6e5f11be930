package runtime;

import com.fasterxml.jackson.core.io.SerializedString;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.ParameterizedType;
import java.util.List;
import java.util.Map;

/** One component of a record, or one accessor of a wide model, as its declaration describes it. */
final class Member {
  final String name;
  final String wireName;
  final SerializedString key;
  final boolean isSecret;
  final Codec<Object> codec;

  /** Null for a member that must be there, or else the absent Opt or OptNull. */
  final Object absent;

  Member(String name, Wire wire, AnnotatedType type) {
    this.name = name;
    this.wireName = wire == null ? name : wire.value();
    this.key = new SerializedString(wireName);
    this.isSecret = wire != null && wire.secret();
    Class<?> raw = rawClass(type);
    if (raw == OptNull.class) {
      absent = OptNull.absent();
      codec = Codecs.nullable(codecOf(lastArgument(type)));
    } else {
      absent = raw == Opt.class ? Opt.absent() : null;
      codec = codecOf(raw == Opt.class ? lastArgument(type) : type);
    }
  }

  /** What the component holds when the member has this value. */
  Object wrap(Object value) {
    if (absent instanceof Opt) {
      return value == null ? absent : Opt.of(value);
    }
    return absent == null ? value : OptNull.of(value);
  }

  Object unwrap(Object held) {
    if (absent == null) {
      return held;
    }
    if (held == null) {
      throw new Mismatch("absent() rather than null").at(wireName);
    }
    return held instanceof Opt<?> opt ? opt.get() : ((OptNull<?>) held).get();
  }

  boolean isAbsent(Object held) {
    return absent != null && held == absent;
  }

  @SuppressWarnings("unchecked") // The codec is built from the type of the values that it is given.
  static Codec<Object> codecOf(AnnotatedType type) {
    Class<?> raw = rawClass(type);
    Codec<?> codec;
    if (raw == List.class) {
      codec = Codecs.list(codecOf(lastArgument(type)));
    } else if (raw == Map.class) {
      codec = Codecs.map(codecOf(lastArgument(type)));
    } else {
      codec = Codecs.of(raw);
    }
    return (Codec<Object>)
        (type.isAnnotationPresent(Nullable.class) ? Codecs.nullable(codec) : codec);
  }

  static AnnotatedType lastArgument(AnnotatedType type) {
    var arguments = ((AnnotatedParameterizedType) type).getAnnotatedActualTypeArguments();
    return arguments[arguments.length - 1];
  }

  private static Class<?> rawClass(AnnotatedType type) {
    return (Class<?>)
        (type.getType() instanceof ParameterizedType generic
            ? generic.getRawType()
            : type.getType());
  }
}
