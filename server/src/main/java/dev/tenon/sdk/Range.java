package dev.tenon.sdk;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Bounds a number, or each number in a collection. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Range {
  /** The least, inclusive. */
  double min() default Double.NEGATIVE_INFINITY;

  /** The greatest, inclusive. */
  double max() default Double.POSITIVE_INFINITY;
}
