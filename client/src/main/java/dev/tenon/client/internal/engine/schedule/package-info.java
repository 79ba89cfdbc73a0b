/** Runs work in dependency order, on one thread, with a bound on the calls in flight. */
@NullMarked
package dev.tenon.client.internal.engine.schedule;

import org.jspecify.annotations.NullMarked;
