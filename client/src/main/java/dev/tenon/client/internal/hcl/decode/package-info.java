/** Turns a body into a value, as a provider's schema directs. */
@NullMarked
package dev.tenon.client.internal.hcl.decode;

import org.jspecify.annotations.NullMarked;
