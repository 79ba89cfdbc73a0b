/** Outgoing connections, set up from the environment as Go programs do it. */
@NullMarked
package dev.tenon.client.internal.net;

import org.jspecify.annotations.NullMarked;
