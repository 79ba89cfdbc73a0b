/** Reads records into schemas, and converts between their instances and values. */
@NullMarked
package dev.tenon.sdk.internal.binding;

import org.jspecify.annotations.NullMarked;
