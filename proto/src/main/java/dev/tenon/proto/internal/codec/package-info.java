/** Values and types as msgpack and JSON. */
@NullMarked
package dev.tenon.proto.internal.codec;

import org.jspecify.annotations.NullMarked;
