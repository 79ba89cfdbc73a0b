package dev.tenon.sdk;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a resource or a data source a {@code timeouts} block, with an argument for each operation
 * that has a default here, such as {@code "20m"}. An operation that runs out of time is {@linkplain
 * Call#isCancelled cancelled}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE})
public @interface Timeouts {
  /** The default limit of {@link Resource#create}; empty for none. */
  String create() default "";

  /** The default limit of {@link Resource#read} or {@link DataSource#read}; empty for none. */
  String read() default "";

  /** The default limit of {@link Resource#update}; empty for none. */
  String update() default "";

  /** The default limit of {@link Resource#delete}; empty for none. */
  String delete() default "";
}
