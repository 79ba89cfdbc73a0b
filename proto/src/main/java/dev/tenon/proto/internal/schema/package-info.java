/** What a provider says about the shape of its configuration and objects. */
@NullMarked
package dev.tenon.proto.internal.schema;

import org.jspecify.annotations.NullMarked;
