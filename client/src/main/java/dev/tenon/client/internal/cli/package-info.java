/** The command line: flags, prompts and exit codes around the engine. */
@NullMarked
package dev.tenon.client.internal.cli;

import org.jspecify.annotations.NullMarked;
