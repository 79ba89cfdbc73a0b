/** Carries out a plan, and records each step in state before the next one starts. */
@NullMarked
package dev.tenon.client.internal.engine.applying;

import org.jspecify.annotations.NullMarked;
