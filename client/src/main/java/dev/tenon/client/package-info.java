/** Runs providers and whole configurations from Java. */
@NullMarked
package dev.tenon.client;

import org.jspecify.annotations.NullMarked;
