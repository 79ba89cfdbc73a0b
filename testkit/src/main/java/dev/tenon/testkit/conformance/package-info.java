/**
 * Checks any provider, rule by rule. Start at {@link dev.tenon.testkit.conformance.Conformance}.
 */
@NullMarked
package dev.tenon.testkit.conformance;

import org.jspecify.annotations.NullMarked;
