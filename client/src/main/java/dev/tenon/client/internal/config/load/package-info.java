/** Reads the files of a directory, and of the modules that it calls, into a configuration. */
@NullMarked
package dev.tenon.client.internal.config.load;

import org.jspecify.annotations.NullMarked;
