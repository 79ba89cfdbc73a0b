package com.example.keystore;

import dev.tenon.sdk.Computed;
import dev.tenon.sdk.Description;
import dev.tenon.sdk.Sensitive;
import java.io.IOException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The data source {@code keystore_file}. */
@Description("Reads the certificates in a keystore or truststore. It gives no private key.")
record Inspection(
    @Description("The file.") String path,
    @Description("By default, the provider's.") Optional<Sensitive<String>> password,
    Computed<Keystore.Format> format,
    @Description("The entries that have a certificate, by alias.")
        Computed<Map<String, Entry>> entries) {

  record Entry(boolean hasPrivateKey, PemChain certificatePem, String subject, Instant notAfter) {}

  Inspection read(Passwords passwords) throws IOException, KeyStoreException, StoreFile.Unreadable {
    KeyStore store = StoreFile.at(path).load(passwords.choose(password));
    Map<String, Entry> found = new HashMap<>();
    for (String alias : Collections.list(store.aliases())) {
      if (store.getCertificate(alias) instanceof X509Certificate certificate) {
        PemChain chain = PemChain.of(certificate);
        String subject = certificate.getSubjectX500Principal().getName();
        found.put(alias, new Entry(store.isKeyEntry(alias), chain, subject, chain.expiry()));
      }
    }
    return new Inspection(
        path, password, Computed.of(Keystore.Format.of(store)), Computed.of(found));
  }
}
