/**
 * The immutable values and types that both ends of the protocol share.
 *
 * <p>Import these classes by name. Most programs need only {@code Value} and {@code Mark}, and with
 * a wildcard this package's {@code Path} clashes with that of {@code java.nio.file}.
 */
@NullMarked
package dev.tenon.value;

import org.jspecify.annotations.NullMarked;
