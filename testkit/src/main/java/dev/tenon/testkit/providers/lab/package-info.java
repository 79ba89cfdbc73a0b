/**
 * The lab provider: a service in a folder, for trying and testing cores. It uses the public SDK
 * alone.
 */
@NullMarked
package dev.tenon.testkit.providers.lab;

import org.jspecify.annotations.NullMarked;
