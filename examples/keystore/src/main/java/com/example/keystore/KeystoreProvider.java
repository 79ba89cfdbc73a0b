package com.example.keystore;

import dev.tenon.sdk.Description;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.Sensitive;
import java.util.Optional;

/** {@code example.com/tenon/keystore}. */
public final class KeystoreProvider {
  @Description("Manages Java keystores and truststores, in the PKCS#12 and JKS formats.")
  record Settings(
      @Description(
              "The password of imported files, and of those that have none of their own. It stays"
                  + " out of state. By default, the variable `KEYSTORE_PASSWORD`.")
          Optional<Sensitive<String>> password) {}

  static final Provider PROVIDER =
      Provider.named("keystore", Settings.class, Passwords::from)
          .type(PemKey.class, String.class, PemKey::parse, PemKey::pem)
          .type(PemChain.class, String.class, PemChain::parse, PemChain::pem)
          .resource("file", Keystore.class, Keystores::new)
          .dataSource("file", Inspection.class, passwords -> (it, call) -> it.read(passwords))
          .build();

  private KeystoreProvider() {}

  /** Serves the host that launched this process. */
  public static void main(String[] args) {
    PROVIDER.serve(args);
  }
}
