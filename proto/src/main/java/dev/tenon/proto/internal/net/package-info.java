/** The machine's proxies and certificate authorities, which the core and providers both honour. */
@NullMarked
package dev.tenon.proto.internal.net;

import org.jspecify.annotations.NullMarked;
