/** Writes configuration for imported objects. */
@NullMarked
package dev.tenon.client.internal.generate;

import org.jspecify.annotations.NullMarked;
