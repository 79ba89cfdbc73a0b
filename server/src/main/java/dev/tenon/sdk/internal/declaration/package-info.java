/** A provider's parts, collected from its author and checked. */
@NullMarked
package dev.tenon.sdk.internal.declaration;

import org.jspecify.annotations.NullMarked;
