/** Plans, state, values, diagnostics and progress as text for people. */
@NullMarked
package dev.tenon.client.internal.render;

import org.jspecify.annotations.NullMarked;
