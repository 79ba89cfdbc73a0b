package dev.tenon.client.internal.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;

/** Reads PEM text, which may hold comments and blocks of other kinds too. */
public final class Pem {

  private static final Pattern KEY =
      Pattern.compile("-----BEGIN ((?:RSA |EC )?PRIVATE KEY)-----[^-]+-----END \\1-----");

  private Pem() {}

  public static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }

  /** The first key in PKCS #1, PKCS #8 or SEC 1 that is not encrypted. */
  public static Optional<PrivateKey> privateKey(String text) {
    Matcher block = KEY.matcher(text);
    if (!block.find()) {
      return Optional.empty();
    }
    try (PEMParser parser = new PEMParser(new StringReader(block.group()))) {
      Object key = parser.readObject();
      return Optional.of(
          new JcaPEMKeyConverter()
              .setAlgorithmMapping(X9ObjectIdentifiers.id_ecPublicKey, "EC")
              .getPrivateKey(
                  key instanceof PEMKeyPair pair
                      ? pair.getPrivateKeyInfo()
                      : (PrivateKeyInfo) key));
    } catch (IOException | IllegalStateException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
