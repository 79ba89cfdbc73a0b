/** Writes a provider's reference pages, in the layout that registries show. */
@NullMarked
package dev.tenon.sdk.internal.docs;

import org.jspecify.annotations.NullMarked;
