/** Errors and warnings, and the places in source files that they point at. */
@NullMarked
package dev.tenon.proto.internal.diagnostic;

import org.jspecify.annotations.NullMarked;
