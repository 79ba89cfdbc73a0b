/** Checks a configuration without state, variables or credentials. */
@NullMarked
package dev.tenon.client.internal.engine.validating;

import org.jspecify.annotations.NullMarked;
