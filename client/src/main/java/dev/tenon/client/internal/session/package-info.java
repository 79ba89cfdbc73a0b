/** Wires a working directory to its configuration, providers, state and the engine. */
@NullMarked
package dev.tenon.client.internal.session;

import org.jspecify.annotations.NullMarked;
