/** The language: its expressions and bodies, and how they are analysed and evaluated. */
@NullMarked
package dev.tenon.client.internal.hcl;

import org.jspecify.annotations.NullMarked;
