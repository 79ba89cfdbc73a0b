package dev.tenon.sdk;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Bounds the number of elements of a collection, of code points of a string, or of bytes. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Size {
  /** The least, inclusive. */
  int min() default 0;

  /** The greatest, inclusive. */
  int max() default Integer.MAX_VALUE;
}
