package dev.tenon.sdk;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Users write this component as nested blocks, not as an attribute. It is a record, or an {@code
 * Optional}, {@code List}, {@code Set} or {@code Map} of records. A bare record must be written if
 * any of its own components is required; otherwise leaving it out gives a record with nothing set.
 * A sealed interface of records can stand for a record, and its alternatives are then blocks too.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Block {}
