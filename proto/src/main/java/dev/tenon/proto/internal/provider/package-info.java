/** What a provider can be asked and what it answers, for both ends of the protocol. */
@NullMarked
package dev.tenon.proto.internal.provider;

import org.jspecify.annotations.NullMarked;
