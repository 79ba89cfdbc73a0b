/** Answers a host's calls with a provider's declarations and its author's code. */
@NullMarked
package dev.tenon.sdk.internal.service;

import org.jspecify.annotations.NullMarked;
