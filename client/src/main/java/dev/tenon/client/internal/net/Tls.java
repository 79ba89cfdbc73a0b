package dev.tenon.client.internal.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.net.Trust;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.StandardConstants;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.apache.hc.client5.http.ssl.DefaultHostnameVerifier;
import org.jspecify.annotations.Nullable;

/** Whom a connection trusts, and the certificate that it shows. */
public final class Tls {
  /** How much of the server's certificate is checked. */
  public enum Check {
    NOTHING,
    SIGNER,
    SIGNER_AND_NAME
  }

  private final Workplace place;
  private final Check check;
  private final List<Certificate> authorities;
  private final KeyStore.@Nullable PrivateKeyEntry identity;
  private @Nullable SSLContext context;

  private Tls(
      Workplace place,
      Check check,
      List<Certificate> authorities,
      KeyStore.@Nullable PrivateKeyEntry identity) {
    this.place = place;
    this.check = check;
    this.authorities = authorities;
    this.identity = identity;
  }

  /** Trusts the system's authorities, which are read on first use. */
  public static Tls of(Workplace place) {
    return new Tls(place, Check.SIGNER_AND_NAME, List.of(), null);
  }

  public Tls checking(Check other) {
    return new Tls(place, other, authorities, identity);
  }

  /** Empty if the text holds no certificate. */
  public Optional<Tls> trustingOnly(String pem) {
    List<Certificate> found = Trust.certificatesIn(pem);
    return found.isEmpty() ? Optional.empty() : Optional.of(new Tls(place, check, found, identity));
  }

  /** Empty unless the texts hold a certificate, and a key of its kind that is not encrypted. */
  public Optional<Tls> showing(String certificatePem, String keyPem) {
    Certificate[] chain = Trust.certificatesIn(certificatePem).toArray(Certificate[]::new);
    return Pem.privateKey(keyPem)
        .filter(
            key ->
                chain.length > 0
                    && key.getAlgorithm().equals(chain[0].getPublicKey().getAlgorithm()))
        .map(key -> new Tls(place, check, authorities, new KeyStore.PrivateKeyEntry(key, chain)));
  }

  /** Shakes hands over a connected socket. */
  public SSLSocket secure(Socket plain, String host, int port) throws IOException {
    SSLSocket socket =
        (SSLSocket) context().getSocketFactory().createSocket(plain, host, port, true);
    // Java's own naming and checking of the host refuse a name with an underscore.
    if (!InetAddresses.isInetAddress(host)) {
      SSLParameters parameters = socket.getSSLParameters();
      byte[] name = host.replaceFirst("\\.$", "").getBytes(UTF_8);
      parameters.setServerNames(
          List.of(new SNIServerName(StandardConstants.SNI_HOST_NAME, name) {}));
      socket.setSSLParameters(parameters);
    }
    try {
      socket.startHandshake();
      if (check == Check.SIGNER_AND_NAME) {
        new DefaultHostnameVerifier()
            .verify(
                host.replaceFirst("\\.$", ""),
                (X509Certificate) socket.getSession().getPeerCertificates()[0]);
      }
      return socket;
    } catch (IOException e) {
      plain.close();
      throw e;
    }
  }

  /** For a library that makes its own sockets. It must check the server's name itself. */
  public synchronized SSLContext context() throws IOException {
    if (context == null) {
      try {
        SSLContext made = SSLContext.getInstance("TLS");
        made.init(keyManagers(), trustManagers(), null);
        context = made;
      } catch (GeneralSecurityException e) {
        throw new IOException("the certificates cannot be used: " + e.getMessage(), e);
      }
    }
    return context;
  }

  private KeyManager[] keyManagers() throws GeneralSecurityException, IOException {
    if (identity == null) {
      return new KeyManager[0];
    }
    KeyStore store = emptyStore();
    char[] noPassword = {};
    store.setKeyEntry(
        "client", identity.getPrivateKey(), noPassword, identity.getCertificateChain());
    KeyManagerFactory factory =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    factory.init(store, noPassword);
    return factory.getKeyManagers();
  }

  private TrustManager[] trustManagers() throws GeneralSecurityException, IOException {
    if (check == Check.NOTHING) {
      return new TrustManager[] {new Unverified()};
    }
    KeyStore store = emptyStore();
    for (Certificate authority : authorities.isEmpty() ? ofTheMachine() : authorities) {
      store.setCertificateEntry("authority-" + store.size(), authority);
    }
    if (store.size() == 0) {
      throw new SSLPeerUnverifiedException("SSL_CERT_FILE and SSL_CERT_DIR hold no certificate");
    }
    TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
    factory.init(store);
    return factory.getTrustManagers();
  }

  private Set<Certificate> ofTheMachine() throws GeneralSecurityException, IOException {
    Trust trust = Trust.of(place.directory(), place.environment());
    Set<Certificate> found = new LinkedHashSet<>(trust.authorities());
    // macOS keeps its public roots where Java 17 cannot read them, a bare image has none, and Java
    // shops add their own authority only here.
    if (!trust.replacesTheSystem()) {
      TrustManagerFactory java = TrustManagerFactory.getInstance("PKIX");
      java.init((KeyStore) null);
      found.addAll(List.of(((X509TrustManager) java.getTrustManagers()[0]).getAcceptedIssuers()));
    }
    return found;
  }

  private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    return store;
  }

  private static final class Unverified implements X509TrustManager {
    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) {}

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
