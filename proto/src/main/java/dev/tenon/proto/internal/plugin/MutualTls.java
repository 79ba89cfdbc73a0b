package dev.tenon.proto.internal.plugin;

import io.netty.handler.ssl.SslHandler;
import java.io.ByteArrayInputStream;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedKeyManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * One end of a launch's TLS: a fresh key, and trust in the other end's one certificate.
 *
 * <p>The JDK's engine goes straight into netty's pipeline. Netty's own {@code SslContext} would
 * read the system's roots and probe for OpenSSL and BouncyCastle, which is slow and not needed.
 */
public final class MutualTls {
  private static final String ALIAS = "self";

  /** ChaCha20 comes first, since the JIT tier that starts quickly has no AES instructions. */
  private static final String[] CIPHERS = {
    "TLS_CHACHA20_POLY1305_SHA256",
    "TLS_AES_128_GCM_SHA256",
    "TLS_AES_256_GCM_SHA384",
    "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",
    "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384"
  };

  /** A client makes a key on the first of the "secp" curves too, and P-256 is slow to set up. */
  private static final String[] GROUPS = {"x25519", "secp384r1", "secp521r1", "secp256r1"};

  private static final AtomicReference<@Nullable CompletableFuture<MutualTls>> spare =
      new AtomicReference<>();

  private final KeyPair keys;
  private final byte[] certificate;

  private MutualTls(KeyPair keys, byte[] certificate) {
    this.keys = keys;
    this.certificate = certificate;
  }

  /** Makes the next key, and then loads TLS, on another thread. */
  static void generateAhead() {
    CompletableFuture<MutualTls> ahead = new CompletableFuture<>();
    if (!spare.compareAndSet(null, ahead)) {
      return;
    }
    Networking.daemon(
            "tls",
            () -> {
              ahead
                  .completeAsync(MutualTls::make, Runnable::run)
                  .thenAccept(tls -> tls.context(parse(tls.certificate)))
                  .exceptionally(reportedOnUse -> null)
                  .join();
            })
        .start();
  }

  public static MutualTls generate() {
    CompletableFuture<MutualTls> ahead = spare.getAndSet(null);
    return ahead == null ? make() : ahead.join();
  }

  private static MutualTls make() {
    try {
      KeyPair keys = SelfSigned.newKeys();
      return new MutualTls(keys, SelfSigned.certificate(keys));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("The Java runtime has no P-384", e);
    }
  }

  /** As a host hands it to a provider. */
  public String pem() {
    return "-----BEGIN CERTIFICATE-----\n"
        + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(certificate)
        + "\n-----END CERTIFICATE-----\n";
  }

  /** As a provider announces it. */
  public String base64() {
    return Base64.getEncoder().withoutPadding().encodeToString(certificate);
  }

  /**
   * Makes the handler for each connection.
   *
   * @param peer the only certificate to trust, in DER or PEM
   * @throws IllegalArgumentException if that is no certificate
   */
  Supplier<SslHandler> handlers(byte[] peer, boolean asClient) {
    SSLContext context = context(parse(peer));
    return () -> {
      SSLEngine engine = context.createSSLEngine();
      engine.setUseClientMode(asClient);
      SSLParameters parameters = engine.getSSLParameters();
      parameters.setProtocols(new String[] {"TLSv1.3", "TLSv1.2"});
      parameters.setCipherSuites(CIPHERS);
      parameters.setApplicationProtocols(new String[] {"h2"});
      parameters.setNeedClientAuth(true);
      orderGroups(parameters);
      engine.setSSLParameters(parameters);
      SslHandler handler = new SslHandler(engine);
      handler.setHandshakeTimeout(1, TimeUnit.MINUTES);
      return handler;
    };
  }

  /** The setter came with Java 20, before which P-256 costs no more than the others. */
  private static void orderGroups(SSLParameters parameters) {
    if (Runtime.version().feature() >= 20) {
      try {
        SSLParameters.class
            .getMethod("setNamedGroups", String[].class)
            .invoke(parameters, (Object) GROUPS);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("setNamedGroups", e);
      }
    }
  }

  /** What presents this end's certificate. */
  public KeyManager ownKey() {
    return new OwnKey(keys.getPrivate(), parse(certificate));
  }

  private SSLContext context(X509Certificate peer) {
    try {
      SSLContext context = SSLContext.getInstance("TLS", "SunJSSE");
      context.init(new KeyManager[] {ownKey()}, new TrustManager[] {new OnePeer(peer)}, null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("The Java runtime has no TLS", e);
    }
  }

  private static X509Certificate parse(byte[] certificate) {
    try {
      return (X509Certificate)
          CertificateFactory.getInstance("X.509")
              .generateCertificate(new ByteArrayInputStream(certificate));
    } catch (CertificateException e) {
      throw new IllegalArgumentException("Its certificate cannot be read.", e);
    }
  }

  private record OnePeer(X509Certificate peer) implements X509TrustManager {
    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType)
        throws CertificateException {
      checkServerTrusted(chain, authType);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType)
        throws CertificateException {
      if (chain.length == 0 || !chain[0].equals(peer)) {
        throw new CertificateException("its certificate is not the one that was announced");
      }
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }

  private static final class OwnKey extends X509ExtendedKeyManager {
    private final PrivateKey key;
    private final X509Certificate certificate;

    OwnKey(PrivateKey key, X509Certificate certificate) {
      this.key = key;
      this.certificate = certificate;
    }

    @Override
    public @Nullable String chooseEngineClientAlias(
        String[] keyTypes, Principal[] issuers, SSLEngine engine) {
      return alias(keyTypes);
    }

    @Override
    public @Nullable String chooseEngineServerAlias(
        String keyType, Principal[] issuers, SSLEngine engine) {
      return alias(keyType);
    }

    @Override
    public @Nullable String chooseClientAlias(
        String[] keyTypes, Principal[] issuers, Socket socket) {
      return alias(keyTypes);
    }

    @Override
    public @Nullable String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
      return alias(keyType);
    }

    @Override
    public String[] getClientAliases(String keyType, Principal[] issuers) {
      return new String[] {ALIAS};
    }

    @Override
    public String[] getServerAliases(String keyType, Principal[] issuers) {
      return new String[] {ALIAS};
    }

    @Override
    public X509Certificate[] getCertificateChain(String alias) {
      return new X509Certificate[] {certificate};
    }

    @Override
    public PrivateKey getPrivateKey(String alias) {
      return key;
    }

    private static @Nullable String alias(String... keyTypes) {
      return Arrays.asList(keyTypes).contains("EC") ? ALIAS : null;
    }
  }
}
