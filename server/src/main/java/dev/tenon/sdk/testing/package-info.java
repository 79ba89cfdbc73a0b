/** Stand-ins for what the SDK gives a handler, so that a unit test can call one directly. */
@NullMarked
package dev.tenon.sdk.testing;

import org.jspecify.annotations.NullMarked;
