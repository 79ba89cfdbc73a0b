/** The immutable values and types that both ends of the protocol share. */
@NullMarked
package dev.tenon.value;

import org.jspecify.annotations.NullMarked;
