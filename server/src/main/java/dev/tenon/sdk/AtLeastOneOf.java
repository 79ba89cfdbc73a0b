package dev.tenon.sdk;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** One or more of these components must be set. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE})
@Repeatable(AtLeastOneOf.Repeated.class)
public @interface AtLeastOneOf {
  /** Java names of components. Dots lead into nested records, as in {@code "network.cidr"}. */
  String[] value();

  /** Holds repeated rules; the compiler writes it. */
  @Documented
  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.TYPE})
  @interface Repeated {
    /** The rules. */
    AtLeastOneOf[] value();
  }
}
