package dev.tenon.sdk;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * On a component: if it is set, none of those named may be. On a record: at most one of those named
 * may be set.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.TYPE})
@Repeatable(ConflictsWith.Repeated.class)
public @interface ConflictsWith {
  /** Java names of components. Dots lead into nested records, as in {@code "network.cidr"}. */
  String[] value();

  /** Holds repeated rules; the compiler writes it. */
  @Documented
  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.TYPE})
  @interface Repeated {
    /** The rules. */
    ConflictsWith[] value();
  }
}
