/** What a provider logs for its host, and what keeps the libraries quiet in other programs. */
@NullMarked
package dev.tenon.proto.internal.logging;

import org.jspecify.annotations.NullMarked;
