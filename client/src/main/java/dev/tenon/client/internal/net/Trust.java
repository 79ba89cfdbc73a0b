package dev.tenon.client.internal.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;

/** The certificate authorities of the system, or of {@code SSL_CERT_FILE} and {@code _DIR}. */
public final class Trust {
  private static final List<String> SYSTEM_BUNDLES =
      List.of(
          "/etc/ssl/certs/ca-certificates.crt",
          "/etc/pki/tls/certs/ca-bundle.crt",
          "/etc/ssl/ca-bundle.pem",
          "/etc/ssl/cert.pem");

  private Trust() {}

  public static SSLContext context(Map<String, String> environment, Path directory) {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, managers(environment, directory), null);
      return context;
    } catch (GeneralSecurityException e) {
      throw unreadable(e);
    }
  }

  /** Java's own authorities serve on a system that keeps no bundle. */
  public static TrustManager[] managers(Map<String, String> environment, Path directory) {
    try {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      List<Certificate> authorities = authorities(environment, directory);
      for (int i = 0; i < authorities.size(); i++) {
        store.setCertificateEntry("authority-" + i, authorities.get(i));
      }
      TrustManagerFactory factory =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      factory.init(authorities.isEmpty() ? null : store);
      return factory.getTrustManagers();
    } catch (GeneralSecurityException | IOException e) {
      throw unreadable(e);
    }
  }

  private static List<Certificate> authorities(Map<String, String> environment, Path directory)
      throws IOException, CertificateException {
    List<Certificate> found = new ArrayList<>();
    String file = environment.getOrDefault("SSL_CERT_FILE", "");
    String folders = environment.getOrDefault("SSL_CERT_DIR", "");
    if (!file.isEmpty()) {
      found.addAll(read(directory.resolve(file)));
    }
    // As in Go, the system's authorities are dropped only when both variables are set.
    Optional<Path> bundle =
        SYSTEM_BUNDLES.stream().map(Path::of).filter(Files::isReadable).findFirst();
    if (bundle.isPresent() && (file.isEmpty() || folders.isEmpty())) {
      found.addAll(read(bundle.get()));
    }
    for (String folder : folders.split(":")) {
      if (!folder.isEmpty() && Files.isDirectory(directory.resolve(folder))) {
        try (Stream<Path> files = Files.list(directory.resolve(folder))) {
          for (Path each : files.filter(Files::isRegularFile).filter(Files::isReadable).toList()) {
            found.addAll(read(each));
          }
        }
      }
    }
    return found;
  }

  /** A PEM file may also hold comments and keys. */
  private static List<Certificate> read(Path file) throws IOException, CertificateException {
    Matcher block =
        Pattern.compile("-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----")
            .matcher(new String(Files.readAllBytes(file), UTF_8));
    CertificateFactory factory = CertificateFactory.getInstance("X.509");
    List<Certificate> found = new ArrayList<>();
    while (block.find()) {
      found.add(
          factory.generateCertificate(new ByteArrayInputStream(block.group().getBytes(UTF_8))));
    }
    return found;
  }

  private static DiagnosticException unreadable(Exception cause) {
    return Diagnostic.error(
            "Cannot read the trusted certificates",
            "Check SSL_CERT_FILE and SSL_CERT_DIR: " + cause.getMessage())
        .exception();
  }
}
