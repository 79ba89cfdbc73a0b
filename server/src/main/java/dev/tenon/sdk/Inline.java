package dev.tenon.sdk;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Users write the components of this record as if they were those of the record that holds it,
 * which is how records share components. For a sealed interface they write one of its alternatives
 * there, or at most one if it is {@code Optional}; {@link Block} and {@link RequiresReplace} then
 * apply to each.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Inline {}
