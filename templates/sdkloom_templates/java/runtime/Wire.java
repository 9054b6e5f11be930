package runtime;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** How a model's member appears in JSON. Without this, it has its Java name. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.METHOD})
public @interface Wire {
  String value();

  /** Printing the model leaves the value out. */
  boolean secret() default false;

  /** The member's position in a {@link WideModel}. */
  int index() default 0;

  /** Marks a static field as a member that is always sent. Another value fails to decode. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.FIELD)
  @interface Constant {
    String value();

    /** Whether decoding fails without it. */
    boolean required() default true;
  }

  /**
   * The spec declares the model's additional properties, so no key counts against it in a union.
   */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.TYPE)
  @interface Open {}

  /** The record is an array, with an item for each component. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.TYPE)
  @interface Tuple {}

  /** The record is its one component. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.TYPE)
  @interface Unwrapped {}

  /** The member whose value chooses among a union's variants. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.TYPE)
  @interface Tag {
    String value();

    /** The record that holds a value whose tag no variant lists. */
    Class<?> unknown();
  }

  /** One variant of a union. Their order breaks ties. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.TYPE)
  @Repeatable(Variants.class)
  @interface Variant {
    Class<?> type();

    String[] tags() default {};
  }

  /** The container that the compiler needs for a repeated {@link Variant}. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.TYPE)
  @interface Variants {
    Variant[] value();
  }
}
