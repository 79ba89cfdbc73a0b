/** The rules of planning and applying that providers and cores share. */
@NullMarked
package dev.tenon.proto.internal.lifecycle;

import org.jspecify.annotations.NullMarked;
