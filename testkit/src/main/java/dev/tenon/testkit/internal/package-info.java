/** What the conformance suite and the acceptance tests share. */
@NullMarked
package dev.tenon.testkit.internal;

import org.jspecify.annotations.NullMarked;
