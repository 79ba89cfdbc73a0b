package dev.tenon.sdk;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Users of Tenon may name this attribute in {@code no_store}. An argument with this mark reaches
 * only {@code planned}: in {@code prior} it is empty or {@linkplain Sensitive#withheld withheld},
 * so it must be an {@code Optional} or a {@link Sensitive}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT})
public @interface AllowNoStore {}
