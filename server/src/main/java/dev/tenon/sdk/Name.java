package dev.tenon.sdk;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The name that users write, where the snake case of the Java name will not do. It goes on a
 * component, an enum's constant, or a record that is an alternative of a sealed interface.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.TYPE})
public @interface Name {
  /** For a constant: any text. Otherwise: lower-case letters, digits and underscores. */
  String value();
}
