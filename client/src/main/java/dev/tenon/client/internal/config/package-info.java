/** What a configuration declares, as an immutable model. */
@NullMarked
package dev.tenon.client.internal.config;

import org.jspecify.annotations.NullMarked;
