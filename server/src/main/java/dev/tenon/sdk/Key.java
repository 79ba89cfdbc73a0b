package dev.tenon.sdk;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * This argument, which is written as a string, number or boolean, identifies a member of a {@code
 * Set} of these records. Members pair by their keys in plans, diffs and errors, and two members
 * with one key are an error. Several components may make up the key. One that is left out counts as
 * its {@link Default}, or else as null.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Key {}
