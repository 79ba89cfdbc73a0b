package dev.tenon.proto.internal.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.Security;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The certificate authorities of a machine. As in Go, one variable replaces the system's bundle,
 * and the other its folders.
 *
 * @param directory where relative paths start
 * @param file as in {@code SSL_CERT_FILE}, or ""
 * @param folders as in {@code SSL_CERT_DIR}, or ""
 */
public record Trust(Path directory, String file, String folders) {
  private static final List<String> BUNDLES =
      List.of(
          "/etc/ssl/certs/ca-certificates.crt",
          "/etc/pki/tls/certs/ca-bundle.crt",
          "/etc/ssl/ca-bundle.pem",
          "/etc/pki/tls/cacert.pem",
          "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
          "/etc/ssl/cert.pem");
  private static final String FOLDERS = "/etc/ssl/certs:/etc/pki/tls/certs";

  /** Java has these on macOS only, and the second from version 23 on. */
  private static final List<String> KEYCHAINS = List.of("KeychainStore", "KeychainStore-ROOT");

  private static final Pattern CERTIFICATE =
      Pattern.compile("-----BEGIN CERTIFICATE-----([^-]+)-----END CERTIFICATE-----");

  public static Trust of(Path directory, Map<String, String> environment) {
    return new Trust(
        directory,
        environment.getOrDefault("SSL_CERT_FILE", ""),
        environment.getOrDefault("SSL_CERT_DIR", ""));
  }

  /** Whether the variables leave nothing of the system's own. */
  public boolean replacesTheSystem() {
    return !file.isEmpty() && !folders.isEmpty();
  }

  /** Reads them. Java's own store is not among them. */
  public Set<Certificate> authorities() throws GeneralSecurityException, IOException {
    Set<Certificate> found = new LinkedHashSet<>();
    if (!replacesTheSystem()) {
      found.addAll(inKeychains());
    }
    if (file.isEmpty()) {
      bundle().ifPresent(bundle -> found.addAll(inFile(bundle)));
    } else {
      found.addAll(inFile(directory.resolve(file)));
    }
    for (String folder : (folders.isEmpty() ? FOLDERS : folders).split(":")) {
      found.addAll(inFolder(directory.resolve(folder)));
    }
    return found;
  }

  /** The system's own, which a bare image lacks. */
  static Optional<Path> bundle() {
    return BUNDLES.stream().map(Path::of).filter(Files::isReadable).findFirst();
  }

  /** Those in PEM text. One that cannot be parsed is left out, so that it spoils no bundle. */
  public static List<Certificate> certificatesIn(String text) {
    List<Certificate> found = new ArrayList<>();
    Matcher block = CERTIFICATE.matcher(text);
    while (block.find()) {
      try {
        found.add(
            CertificateFactory.getInstance("X.509")
                .generateCertificate(
                    new ByteArrayInputStream(Base64.getMimeDecoder().decode(block.group(1)))));
      } catch (CertificateException | IllegalArgumentException e) {
        // Whoever needs one finds the list empty.
      }
    }
    return found;
  }

  private static List<Certificate> inFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
      return List.of();
    }
    Set<Path> files = new TreeSet<>();
    for (Path entry : MoreFiles.listFiles(folder)) {
      if (Files.isRegularFile(entry)) {
        files.add(entry.toRealPath());
      }
    }
    return files.stream().flatMap(file -> inFile(file).stream()).toList();
  }

  /** Go goes on without a file that it cannot read, so machines have such settings. */
  private static List<Certificate> inFile(Path file) {
    try {
      return certificatesIn(new String(Files.readAllBytes(file), UTF_8));
    } catch (IOException e) {
      return List.of();
    }
  }

  private static List<Certificate> inKeychains() throws GeneralSecurityException, IOException {
    List<Certificate> found = new ArrayList<>();
    for (String type : KEYCHAINS) {
      if (Security.getProviders("KeyStore." + type) != null) {
        KeyStore keychain = KeyStore.getInstance(type);
        keychain.load(null, null);
        for (String alias : Collections.list(keychain.aliases())) {
          if (keychain.isCertificateEntry(alias)) {
            found.add(keychain.getCertificate(alias));
          }
        }
      }
    }
    return found;
  }
}
