package dev.tenon.sdk;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * This computed value becomes unknown when the record that holds it changes. Without the mark, a
 * computed value survives an update.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface ChangesOnUpdate {
  /** Java names of the sibling components that it depends on. By default, all of them. */
  String[] value() default {};
}
