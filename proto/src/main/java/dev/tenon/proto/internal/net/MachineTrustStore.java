package dev.tenon.proto.internal.net;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.KeyStoreSpi;
import java.security.NoSuchAlgorithmException;
import java.security.UnrecoverableKeyException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.util.Arrays;
import java.util.Date;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/**
 * A type of key store that is the usual one, but for the runtime's own {@code cacerts}, which it
 * reads as the machine's authorities. As the type of the default trust store, it reaches every
 * library that leaves trust to the JDK, and only once one asks.
 */
@SuppressWarnings("JavaUtilDate") // The interface has it.
final class MachineTrustStore extends KeyStoreSpi {

  private final KeyStore store;

  MachineTrustStore(KeyStore store) {
    this.store = store;
  }

  @Override
  public void engineLoad(@Nullable InputStream in, char @Nullable [] password)
      throws IOException, NoSuchAlgorithmException, CertificateException {
    byte[] bytes = in == null ? null : in.readAllBytes();
    Path cacerts = Path.of(System.getProperty("java.home"), "lib", "security", "cacerts");
    Trust trust = Trust.of(Path.of(""), System.getenv());
    boolean isDefault =
        Files.isReadable(cacerts) && Arrays.equals(bytes, Files.readAllBytes(cacerts));
    // A machine with no bundle of its own keeps the runtime's.
    boolean isReplaced = isDefault && (trust.replacesTheSystem() || Trust.bundle().isPresent());
    store.load(bytes == null || isReplaced ? null : new ByteArrayInputStream(bytes), password);
    if (isDefault) {
      try {
        for (Certificate authority : trust.authorities()) {
          store.setCertificateEntry("machine-" + store.size(), authority);
        }
      } catch (GeneralSecurityException e) {
        throw new CertificateException("The machine's authorities cannot be read", e);
      }
    }
  }

  @Override
  public void engineStore(OutputStream out, char[] password)
      throws IOException, NoSuchAlgorithmException, CertificateException {
    try {
      store.store(out, password);
    } catch (KeyStoreException e) {
      throw new IOException(e);
    }
  }

  @Override
  public Key engineGetKey(String alias, char[] password)
      throws NoSuchAlgorithmException, UnrecoverableKeyException {
    try {
      return store.getKey(alias, password);
    } catch (KeyStoreException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public Certificate[] engineGetCertificateChain(String alias) {
    return ask(() -> store.getCertificateChain(alias));
  }

  @Override
  public Certificate engineGetCertificate(String alias) {
    return ask(() -> store.getCertificate(alias));
  }

  @Override
  public Date engineGetCreationDate(String alias) {
    return ask(() -> store.getCreationDate(alias));
  }

  @Override
  public void engineSetKeyEntry(String alias, Key key, char[] password, Certificate[] chain)
      throws KeyStoreException {
    store.setKeyEntry(alias, key, password, chain);
  }

  @Override
  public void engineSetKeyEntry(String alias, byte[] key, Certificate[] chain)
      throws KeyStoreException {
    store.setKeyEntry(alias, key, chain);
  }

  @Override
  public void engineSetCertificateEntry(String alias, Certificate certificate)
      throws KeyStoreException {
    store.setCertificateEntry(alias, certificate);
  }

  @Override
  public void engineDeleteEntry(String alias) throws KeyStoreException {
    store.deleteEntry(alias);
  }

  @Override
  public Enumeration<String> engineAliases() {
    return ask(store::aliases);
  }

  @Override
  public boolean engineContainsAlias(String alias) {
    return ask(() -> store.containsAlias(alias));
  }

  @Override
  public int engineSize() {
    return ask(store::size);
  }

  @Override
  public boolean engineIsKeyEntry(String alias) {
    return ask(() -> store.isKeyEntry(alias));
  }

  @Override
  public boolean engineIsCertificateEntry(String alias) {
    return ask(() -> store.isCertificateEntry(alias));
  }

  @Override
  public String engineGetCertificateAlias(Certificate certificate) {
    return ask(() -> store.getCertificateAlias(certificate));
  }

  private interface Question<T> {
    T answer() throws KeyStoreException;
  }

  /** A store fails such a question only before it is loaded, which the JDK has checked. */
  private static <T> T ask(Question<T> question) {
    try {
      return question.answer();
    } catch (KeyStoreException e) {
      throw new IllegalStateException(e);
    }
  }
}
