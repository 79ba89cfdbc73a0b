/** Converts values between types, and finds the type that several have in common. */
@NullMarked
package dev.tenon.client.internal.hcl.convert;

import org.jspecify.annotations.NullMarked;
