/** Reads the native and the JSON syntax. */
@NullMarked
package dev.tenon.client.internal.hcl.syntax;

import org.jspecify.annotations.NullMarked;
