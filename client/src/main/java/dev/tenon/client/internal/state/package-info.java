/** The record of what exists: its model, its file format, its journal and its locks. */
@NullMarked
package dev.tenon.client.internal.state;

import org.jspecify.annotations.NullMarked;
