/** Checks a provider's declarations as they compile, and writes a builder for each record. */
@NullMarked
package dev.tenon.processor.internal;

import org.jspecify.annotations.NullMarked;
