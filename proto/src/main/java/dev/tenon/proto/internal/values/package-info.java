/** Operations on whole values: walking, marking and rebuilding them. */
@NullMarked
package dev.tenon.proto.internal.values;

import org.jspecify.annotations.NullMarked;
