/**
 * Acceptance tests for providers, in JUnit. Start at {@link dev.tenon.testkit.junit.Acceptance}.
 */
@NullMarked
package dev.tenon.testkit.junit;

import org.jspecify.annotations.NullMarked;
