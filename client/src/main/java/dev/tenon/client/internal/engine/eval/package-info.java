/** Gives variables, locals, outputs and module calls their values. It knows no state. */
@NullMarked
package dev.tenon.client.internal.engine.eval;

import org.jspecify.annotations.NullMarked;
