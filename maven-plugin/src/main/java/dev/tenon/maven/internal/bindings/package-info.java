/** The goal that generates Java from a provider's schema. */
@NullMarked
package dev.tenon.maven.internal.bindings;

import org.jspecify.annotations.NullMarked;
