package com.example.keystore;

import dev.tenon.sdk.ProviderException;
import dev.tenon.sdk.Sensitive;
import java.util.Optional;

/** Chooses between a file's own password and the provider's. */
record Passwords(Optional<Sensitive<String>> shared) {
  static Passwords from(KeystoreProvider.Settings settings) {
    return new Passwords(
        settings
            .password()
            .or(() -> Optional.ofNullable(System.getenv("KEYSTORE_PASSWORD")).map(Sensitive::of)));
  }

  char[] choose(Optional<Sensitive<String>> own) {
    return own.or(() -> shared)
        .map(password -> password.reveal().toCharArray())
        .orElseThrow(
            () ->
                new ProviderException(
                    "No password",
                    "Set the provider's password or KEYSTORE_PASSWORD. Except in an import, the"
                        + " file's own password argument will do too."));
  }
}
