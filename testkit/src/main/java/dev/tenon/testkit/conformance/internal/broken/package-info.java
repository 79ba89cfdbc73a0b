/** For each rule, a provider that breaks it and no other. */
@NullMarked
package dev.tenon.testkit.conformance.internal.broken;

import org.jspecify.annotations.NullMarked;
