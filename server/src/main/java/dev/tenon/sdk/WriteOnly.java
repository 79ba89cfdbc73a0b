package dev.tenon.sdk;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * This argument of a resource is in no plan and no state, and a change to it alone plans nothing.
 * It reaches only {@code planned}, so it must be an {@code Optional} or a {@link Sensitive}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface WriteOnly {}
