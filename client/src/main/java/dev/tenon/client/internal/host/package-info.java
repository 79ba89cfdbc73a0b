/** Runs the providers of one command. */
@NullMarked
package dev.tenon.client.internal.host;

import org.jspecify.annotations.NullMarked;
