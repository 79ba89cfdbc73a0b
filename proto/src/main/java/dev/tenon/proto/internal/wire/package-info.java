/** Carries the provider interface over protocols 5 and 6, in both directions. */
@NullMarked
package dev.tenon.proto.internal.wire;

import org.jspecify.annotations.NullMarked;
