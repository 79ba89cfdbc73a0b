package com.example.keystore;

import com.example.keystore.Keystore.Format;
import com.example.keystore.Keystore.KeyEntry;
import com.example.keystore.Keystore.TrustedEntry;
import dev.tenon.sdk.Call;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.ProviderException;
import dev.tenon.sdk.Resource;
import dev.tenon.sdk.Sensitive;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.UnrecoverableKeyException;
import java.security.cert.Certificate;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** The resource {@code keystore_file}. */
record Keystores(Passwords passwords) implements Resource<Keystore> {
  @Override
  public Keystore create(Keystore planned, Call call) throws Exception {
    StoreFile file = StoreFile.at(planned.path());
    if (file.exists()) {
      throw new ProviderException(
              "File exists",
              planned.path() + " may hold keys that exist nowhere else. Import it, or remove it.")
          .at("path");
    }
    write(planned);
    call.checkpoint(planned);
    file.setPermission(planned.filePermission());
    return describe(planned);
  }

  @Override
  public Optional<Keystore> read(Keystore prior, Call call) throws Exception {
    StoreFile file = StoreFile.at(prior.path());
    if (!file.exists()) {
      return Optional.empty();
    }
    try {
      return Optional.of(describe(prior));
    } catch (StoreFile.Unreadable unreadable) {
      call.warn(
          "Keystore cannot be opened",
          unreadable.getMessage() + " It counts as empty, so an apply writes over it.");
      return Optional.of(
          new Keystore(
              prior.path(),
              prior.format(),
              prior.password(),
              file.permission(),
              Set.of(),
              Set.of(),
              Computed.of(file.sha256())));
    }
  }

  @Override
  public Keystore update(Keystore prior, Keystore planned, Call call) throws Exception {
    // Each write has a new salt, so a change of the permission alone must leave the content be.
    if (!planned.sha256().isKnown() || planned.filePermission().equals(prior.filePermission())) {
      write(planned);
    }
    StoreFile.at(planned.path()).setPermission(planned.filePermission());
    return describe(planned);
  }

  @Override
  public void delete(Keystore prior, Call call) throws IOException {
    StoreFile.at(prior.path()).delete();
  }

  @Override
  public Optional<Keystore> importById(String path, Call call) throws Exception {
    return StoreFile.at(path).exists()
        ? Optional.of(describe(path, Optional.empty(), Set.of()))
        : Optional.empty();
  }

  private void write(Keystore planned) throws IOException, GeneralSecurityException {
    char[] password = passwords.choose(planned.password());
    KeyStore store = KeyStore.getInstance(planned.format().name());
    store.load(null, null);
    for (KeyEntry entry : planned.privateKey()) {
      Certificate[] chain = entry.certificateChainPem().certificates().toArray(Certificate[]::new);
      store.setKeyEntry(entry.alias(), entry.privateKeyPem().reveal().key(), password, chain);
    }
    for (TrustedEntry entry : planned.trustedCertificate()) {
      store.setCertificateEntry(entry.alias(), entry.certificatePem().first());
    }
    StoreFile.at(planned.path()).save(store, password);
  }

  private Keystore describe(Keystore expected) throws Exception {
    return describe(expected.path(), expected.password(), expected.privateKey());
  }

  private Keystore describe(String path, Optional<Sensitive<String>> own, Set<KeyEntry> expected)
      throws Exception {
    StoreFile file = StoreFile.at(path);
    char[] password = passwords.choose(own);
    KeyStore store = file.load(password);
    Set<KeyEntry> keys = new HashSet<>();
    Set<TrustedEntry> trusted = new HashSet<>();
    for (String alias : Collections.list(store.aliases())) {
      if (store.isCertificateEntry(alias)) {
        PemChain certificate = PemChain.of(store.getCertificate(alias));
        trusted.add(new TrustedEntry(alias, certificate, Computed.of(certificate.expiry())));
      } else {
        PemKey key = privateKey(store, alias, password);
        PemChain chain = asWritten(alias, PemChain.of(store.getCertificateChain(alias)), expected);
        keys.add(new KeyEntry(alias, Sensitive.of(key), chain, Computed.of(chain.expiry())));
      }
    }
    return new Keystore(
        path, Format.of(store), own, file.permission(), keys, trusted, Computed.of(file.sha256()));
  }

  /** PKCS#12 keeps no chains: a reader extends each with any issuer that the file also holds. */
  private static PemChain asWritten(String alias, PemChain found, Set<KeyEntry> expected) {
    return expected.stream()
        .filter(entry -> entry.alias().equals(alias))
        .map(KeyEntry::certificateChainPem)
        .filter(found::startsWith)
        .findFirst()
        .orElse(found);
  }

  /** Refuses an entry that no block can describe, since the next write would lose it. */
  private static PemKey privateKey(KeyStore store, String alias, char[] password)
      throws GeneralSecurityException {
    String entry = "The entry \"" + alias + "\" ";
    String advice = ". Move it to another file with keytool.";
    try {
      if (store.getKey(alias, password) instanceof PrivateKey key) {
        return new PemKey(key);
      }
      throw new ProviderException("Unsupported entry", entry + "is a secret key" + advice);
    } catch (UnrecoverableKeyException locked) {
      throw new ProviderException("Unsupported entry", entry + "has its own password" + advice);
    }
  }
}
