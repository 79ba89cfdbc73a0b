/** The rules about the values that users write. */
@NullMarked
package dev.tenon.sdk.internal.constraint;

import org.jspecify.annotations.NullMarked;
