/** The rules, and the machinery that puts them to a provider. */
@NullMarked
package dev.tenon.testkit.conformance.internal;

import org.jspecify.annotations.NullMarked;
