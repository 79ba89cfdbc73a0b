/** Providers as processes: the handshake, mutual TLS, serving and launching. */
@NullMarked
package dev.tenon.proto.internal.plugin;

import org.jspecify.annotations.NullMarked;
