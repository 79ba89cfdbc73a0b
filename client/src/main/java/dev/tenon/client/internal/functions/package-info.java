/** The language's built-in functions. */
@NullMarked
package dev.tenon.client.internal.functions;

import org.jspecify.annotations.NullMarked;
