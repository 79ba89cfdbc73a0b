/** The SDK for writing providers. Start at {@link dev.tenon.sdk.Provider}. */
@NullMarked
package dev.tenon.sdk;

import org.jspecify.annotations.NullMarked;
