/** Applies moved and removed blocks to the addresses in a state. */
@NullMarked
package dev.tenon.client.internal.moves;

import org.jspecify.annotations.NullMarked;
