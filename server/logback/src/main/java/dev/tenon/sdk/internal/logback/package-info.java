/** Sends what a provider logs through SLF4J to its host. */
@NullMarked
package dev.tenon.sdk.internal.logback;

import org.jspecify.annotations.NullMarked;
