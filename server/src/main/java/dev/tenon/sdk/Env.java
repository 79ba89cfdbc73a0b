package dev.tenon.sdk;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A provider's setting that users leave out is taken from the environment, and failing that from
 * its {@link Default}. A required one must be in either place. It is a string, number or boolean,
 * or a type that is written as one.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Env {
  /** Names of variables. The first that is set and not empty is taken. */
  String[] value();
}
