/** Installs providers and modules into a working directory, and finds them there again. */
@NullMarked
package dev.tenon.client.internal.install;

import org.jspecify.annotations.NullMarked;
