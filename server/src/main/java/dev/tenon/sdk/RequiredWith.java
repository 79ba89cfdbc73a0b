package dev.tenon.sdk;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * On a component: if it is set, all of those named must be. On a record: those named are set
 * together or not at all.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.TYPE})
@Repeatable(RequiredWith.Repeated.class)
public @interface RequiredWith {
  /** Java names of components. Dots lead into nested records, as in {@code "network.cidr"}. */
  String[] value();

  /** Holds repeated rules; the compiler writes it. */
  @Documented
  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.TYPE})
  @interface Repeated {
    /** The rules. */
    RequiredWith[] value();
  }
}
