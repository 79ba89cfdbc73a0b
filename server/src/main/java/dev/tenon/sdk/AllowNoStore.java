package dev.tenon.sdk;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Users of Tenon may name this attribute in {@code no_store}. An argument with this mark reaches
 * only {@code planned}: in {@code prior} it is empty or {@linkplain Sensitive#withheld withheld},
 * so it must be an {@code Optional} or a {@link Sensitive}. An update may find it withheld in
 * {@code planned} too, if the user ignores its changes and its value is gone.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface AllowNoStore {}
