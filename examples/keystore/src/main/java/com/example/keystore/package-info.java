/** A provider that manages Java keystores and truststores. */
@NullMarked
package com.example.keystore;

import org.jspecify.annotations.NullMarked;
