package dev.tenon.sdk;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The schema version of a resource's record; 0 without this annotation. Raise it when stored
 * objects no longer fit, and declare the step with {@link Provider.Builder#upgrade}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE})
public @interface Version {
  /** The version. */
  int value();
}
