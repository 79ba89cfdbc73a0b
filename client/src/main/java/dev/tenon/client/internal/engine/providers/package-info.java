/** Configures providers, and asks them about one object at a time. */
@NullMarked
package dev.tenon.client.internal.engine.providers;

import org.jspecify.annotations.NullMarked;
